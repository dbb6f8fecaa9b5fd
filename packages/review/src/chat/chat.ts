import { randomUUID } from "node:crypto";
import { type Agent, truncate } from "@plandiff/agent";
import { revealHidden } from "@plandiff/core";
import type { Hono } from "hono";
import { z } from "zod";
import type { ChatState, Question, Scope, StoredSnapshot, Thread, Turn } from "../protocol.ts";
import { createFeed, type Feed } from "../server/feed.ts";
import { chatPrompt } from "./prompt.ts";
import { chatRoutes, type HttpError } from "./routes.ts";

/** What a chat is about, and who answers. */
export interface ChatOptions {
  agent?: Agent;
  /** Stops every answer. */
  signal: AbortSignal;
  /** Called when an answer has ended, and so the usage has changed. */
  onChange(): void;
  /** The last good snapshot, with the error that keeps it from being current, if any. */
  subject(): { snapshot: StoredSnapshot; error?: string };
}

/** The threads of one review. They are kept only in memory. */
export interface Chat {
  feed: Feed<Omit<ChatState, "version">>;
  routes: Hono;
  /** Publishes the state again, after the subject has changed. */
  refresh(): void;
  /** Resolves once no answer is under way. */
  settled(): Promise<void>;
}

const maxThreads = 100;
const maxTurns = 40;
const maxAnswering = 3;
const maxAnswerLength = 20_000;

const answerSchema = z.object({ answer: z.string().trim().min(1) });
const noAgent =
  "Chat is off. Start the review with `--agent claude` or `--agent codex` to turn it on.";
const noThread: HttpError = { status: 404, error: "There is no such thread." };

/** Starts a chat with no threads. */
export function createChat({ agent, signal, onChange, subject }: ChatOptions): Chat {
  const threads = new Map<string, Thread>();
  const answering = new Map<string, { stop: AbortController; done: Promise<void> }>();

  const state = (): Omit<ChatState, "version"> => {
    const { snapshot, error } = subject();
    // A thread stays stale even if the edit is undone.
    for (const thread of threads.values())
      thread.stale ||= thread.fingerprint !== snapshot.fingerprint;
    const waiting = error && `Questions have to wait until the review is current: ${error}`;
    return {
      threads: [...threads.values()].map((thread) => ({ ...thread })),
      blocked: agent ? waiting : noAgent,
    };
  };
  const feed = createFeed(state());
  const refresh = (): void => feed.publish(state());
  signal.addEventListener("abort", () => {
    for (const { stop } of answering.values()) stop.abort();
  });

  function ask(asked: Question): Thread | HttpError {
    refresh();
    const { blocked } = feed.current();
    if (!agent || blocked) return { status: 409, error: blocked ?? noAgent };
    if (signal.aborted) return { status: 409, error: "The review is stopping." };
    const { snapshot } = subject();
    const thread =
      "threadId" in asked ? continueThread(asked.threadId) : newThread(asked.scope, snapshot);
    if ("error" in thread) return thread;
    if (answering.size >= maxAnswering) {
      return {
        status: 429,
        error: `${maxAnswering} answers are under way. Wait for one, or stop it.`,
      };
    }
    if (!threads.has(thread.id) && !makeRoom()) {
      return { status: 429, error: `There are ${maxThreads} threads. Go on with one of them.` };
    }
    threads.set(thread.id, thread);
    answer(agent, thread, asked.question, snapshot);
    return thread;
  }

  function continueThread(id: string): Thread | HttpError {
    const thread = threads.get(id);
    const refuse = (error: string): HttpError => ({ status: 409, error });
    if (!thread) return noThread;
    if (thread.stale)
      return refuse("This thread is stale: the change has moved on. Start a new one.");
    if (answering.has(id)) return refuse("This thread's last question is still being answered.");
    if (thread.turns.length < maxTurns) return thread;
    return refuse(`A thread holds ${maxTurns} questions. Start a new one.`);
  }

  /** At the limit, removes the oldest stale thread. Returns whether there is room for another. */
  function makeRoom(): boolean {
    if (threads.size < maxThreads) return true;
    const oldest = [...threads.values()].find(({ id, stale }) => stale && !answering.has(id));
    return oldest !== undefined && threads.delete(oldest.id);
  }

  function answer(agent: Agent, thread: Thread, question: string, snapshot: StoredSnapshot): void {
    const earlier = thread.turns;
    const show = (turn: Turn): void => {
      thread.turns = [...earlier, turn];
      refresh();
    };
    show({ question, status: "answering" });
    const stop = new AbortController();
    const prompt = chatPrompt(snapshot, thread, agent.accessMode);
    const done = agent
      .ask({ purpose: "reviewChat", prompt, schema: answerSchema, signal: stop.signal })
      .then((result) => {
        answering.delete(thread.id);
        if (stop.signal.aborted) show({ question, status: "cancelled" });
        else if (result.ok)
          show({ question, status: "answered", answer: sanitize(result.value.answer) });
        else show({ question, status: "failed", error: result.reason });
        onChange();
      });
    answering.set(thread.id, { stop, done });
  }

  async function cancel(id: string): Promise<Thread | HttpError> {
    const running = answering.get(id);
    running?.stop.abort();
    await running?.done;
    return threads.get(id) ?? noThread;
  }

  return {
    feed,
    routes: chatRoutes(feed, { ask, cancel }),
    refresh,
    settled: async () => void (await Promise.all([...answering.values()].map(({ done }) => done))),
  };
}

function newThread(scope: Scope, { files, fingerprint }: StoredSnapshot): Thread | HttpError {
  const about = files.filter(({ path }) => scope.type === "review" || path === scope.path);
  if (scope.type === "file" && about.length === 0) {
    return { status: 404, error: "That file is not part of the change." };
  }
  if (about.length > 0 && about.every((file) => file.agentExcluded)) {
    const what = scope.type === "file" ? "That file" : "Every file";
    return { status: 403, error: `${what} is kept from the agent by --exclude.` };
  }
  return { id: randomUUID(), scope, fingerprint, stale: false, turns: [] };
}

function sanitize(answer: string): string {
  return truncate(
    revealHidden(truncate(answer, maxAnswerLength).replaceAll("\r\n", "\n")),
    maxAnswerLength,
  );
}
