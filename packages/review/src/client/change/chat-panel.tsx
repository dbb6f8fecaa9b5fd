/** @jsxImportSource preact */

import { revealHidden } from "@plandiff/core";
import {
  goToFile,
  Icon,
  nameOf,
  oneLine,
  perTab,
  StoredMap,
  useWatched,
} from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ChangeState, ChatState, Question, Scope, Thread } from "../../protocol.ts";
import { request } from "../connection.ts";
import { frame } from "../page-frame.ts";
import { Prose } from "../text.tsx";
import { ChatThread } from "./chat-thread.tsx";
import { Composer } from "./composer.tsx";
import { accessOf } from "./overview.tsx";
import { isAnswering, pathOf } from "./threads.ts";
import { useDrafts } from "./use-drafts.ts";

interface Props {
  change: ChangeState;
  chat?: ChatState;
  isOpen: boolean;
  isLive: boolean;
  onClose(): void;
}

/** The threads after which the reader has asked for a new one. */
const ended = new StoredMap<1>(perTab, "plandiff:ended-threads");

const focusQuestion = (): void => document.getElementById("question")?.focus();

/** Questions about the current file or the whole review. Only the Stop button cancels an answer. */
export function ChatPanel(props: Props): JSX.Element {
  const { change, chat, isOpen, isLive, onClose } = props;
  useWatched(frame);
  useWatched(ended);
  const file = change.files.find(({ anchor }) => anchor === frame.current?.id);
  const [wantsFile, setWantsFile] = useState(true);
  const [error, setError] = useState<string>();
  const drafts = useDrafts(change.files);
  const subject = wantsFile ? file : undefined;
  const scope: Scope = subject ? { type: "file", path: subject.path } : { type: "review" };
  const about = subject ? nameOf(subject.path) : "the whole review";

  // Threads about a file that is no longer in the change are listed under the whole review.
  const homeOf = (thread: Thread) => change.files.find(({ path }) => path === pathOf(thread));
  const threads = chat?.threads.filter((each) => homeOf(each)?.path === subject?.path) ?? [];
  const others = chat?.threads.filter((each) => !threads.includes(each)) ?? [];
  const latest = threads.findLast((each) => !each.stale && pathOf(each) === subject?.path);
  const current = latest && ended.get(latest.id) ? undefined : latest;
  const drafted = [undefined, ...change.files].filter(
    (home) => home?.path !== subject?.path && drafts.get(home?.path).trim(),
  );
  const elsewhere = [...new Set([...others.map(homeOf), ...drafted])];

  const blocked =
    chat?.blocked ??
    (isLive ? undefined : "Questions wait until the page has reconnected.") ??
    (subject?.agentExcluded ? "This file is excluded from the agent." : undefined);

  const send = (path: string, method: string, body?: Question): Promise<boolean> => {
    setError(undefined);
    return request(path, method, body).then(
      () => true,
      ({ message }: Error) => {
        setError(message);
        return false;
      },
    );
  };
  useLayoutEffect(() => setError(undefined), [subject?.id]);

  // The last question goes to the top, so that a long answer is read from its start.
  const log = useRef<HTMLDivElement>(null);
  const turns = threads.flatMap((each) => each.turns);
  useLayoutEffect(() => {
    const last = [...(log.current?.querySelectorAll<HTMLElement>(".turn") ?? [])].at(-1);
    log.current?.scrollTo({ top: (last?.offsetTop ?? 0) - 16 });
  }, [isOpen, subject?.id, turns.length, turns.at(-1)?.status]);

  const scopeButton = (label: string, isFile: boolean) => (
    <button
      type="button"
      aria-pressed={isFile === (subject !== undefined)}
      disabled={isFile && !file}
      onClick={() => setWantsFile(isFile)}
    >
      {label}
    </button>
  );
  const agent = change.notes.agent;
  return (
    <section id="chat" class="chat" aria-label="Chat" hidden={!isOpen}>
      <div class="chat-bar">
        <fieldset class="scopes" aria-label="Ask about">
          {scopeButton("This file", true)}
          {scopeButton("Whole review", false)}
        </fieldset>
        {current && (
          <button
            type="button"
            class="button square"
            aria-label="New thread"
            title="New thread"
            onClick={() => {
              ended.set(current.id, 1);
              focusQuestion();
            }}
          >
            <Icon name="plus" />
          </button>
        )}
        <button type="button" class="button square" aria-label="Close chat" onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="log" role="log" aria-label="Threads" tabIndex={0} ref={log}>
        {threads.map((thread) => (
          <ChatThread
            key={thread.id}
            thread={thread}
            agent={agent ?? "The agent"}
            onStop={() => {
              focusQuestion();
              void send(`chat/${thread.id}`, "DELETE");
            }}
          />
        ))}
        {threads.length === 0 && (
          <div class="empty">
            <Icon name="chat" />
            <h2>{blocked === undefined ? `Ask about ${about}` : "No threads"}</h2>
            <p>Threads last until the review stops, and are never saved.</p>
          </div>
        )}
      </div>
      {elsewhere.length > 0 && (
        <div class="elsewhere">
          Other threads
          {elsewhere.map((home) => (
            <button
              key={home?.id ?? ""}
              type="button"
              class="badge"
              title={home && oneLine(home.path)}
              onClick={() => {
                setWantsFile(home !== undefined);
                const target = frame.files.find(({ id }) => id === home?.anchor);
                if (target) goToFile(frame, target);
                log.current?.focus();
              }}
            >
              {others.some((each) => isAnswering(each) && homeOf(each) === home) && (
                <span class="spinner" />
              )}
              {home ? nameOf(home.path) : "Review"}
              {drafted.includes(home) && " (draft)"}
            </button>
          ))}
        </div>
      )}
      <div id="chat-notice" class="chat-notice" aria-live="polite">
        {blocked !== undefined && <Prose text={blocked} />}
        {blocked === undefined && error !== undefined && (
          <p class="failed">{revealHidden(error)}</p>
        )}
      </div>
      {/* "This file" changes as the reader scrolls. */}
      <p class="chat-subject">
        {latest && !current ? "A new thread about" : "About"} {about}
      </p>
      <Composer
        placeholder={current ? "Ask a follow-up…" : "Ask a question…"}
        draft={drafts.get(subject?.path)}
        canType={drafts.isReady}
        setDraft={(edit) => drafts.edit(subject?.path, edit)}
        canAsk={chat !== undefined && blocked === undefined && !(current && isAnswering(current))}
        onAsk={(question) =>
          send("chat", "POST", { question, ...(current ? { threadId: current.id } : { scope }) })
        }
      >
        <span>{agent && `${agent} · ${accessOf(change.notes)}`}</span>
      </Composer>
    </section>
  );
}
