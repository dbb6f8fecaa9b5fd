import { randomUUID } from "node:crypto";
import { type Agent, truncate } from "@plandiff/agent";
import { revealHidden } from "@plandiff/core";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { createFeed, type Feed } from "../feed.ts";
import type { ChatState, Question, Scope, StoredSnapshot, Thread, Turn } from "../protocol.ts";
import { chatPrompt } from "./prompt.ts";

interface ChatOptions {
  agent?: Agent;
  /** Stops every answer. */
  signal: AbortSignal;
  /** Called when an answer has ended, and so the usage has changed. */
  onChange(): void;
  /** The last good snapshot, with the error that keeps it from being current, if any. */
  subject(): { snapshot: StoredSnapshot; error?: string };
}

const maxThreads = 100;
const maxTurns = 40;
const maxAnswering = 3;
const maxAnswerLength = 20_000;

const answerSchema = z.object({ answer: z.string().trim().min(1) });
const noAgent =
  "Chat is off. Start the review with `--agent claude` or `--agent codex` to turn it on.";

/** Ends the current request with an error response. */
export function reject(status: 400 | 403 | 404 | 409 | 429, error: string): never {
  throw new HTTPException(status, { message: error });
}

/** The threads of one review. They are kept only in memory. */
export class Chat {
  readonly feed: Feed<Omit<ChatState, "version">>;
  readonly #threads = new Map<string, Thread>();
  readonly #answering = new Map<string, { stop: AbortController; done: Promise<void> }>();

  constructor(private readonly options: ChatOptions) {
    this.feed = createFeed(this.#state());
    options.signal.addEventListener("abort", () => {
      for (const { stop } of this.#answering.values()) stop.abort();
    });
  }

  /** Publishes the state again, after the subject has changed. */
  refresh(): void {
    this.feed.publish(this.#state());
  }

  /** Starts answering a question, and returns its thread at once. */
  ask(asked: Question): Thread {
    const { agent, signal, subject } = this.options;
    this.refresh();
    const { blocked } = this.feed.current();
    if (!agent || blocked) reject(409, blocked ?? noAgent);
    if (signal.aborted) reject(409, "The review is stopping.");
    const { snapshot } = subject();
    const thread =
      "threadId" in asked ? this.#continue(asked.threadId) : newThread(asked.scope, snapshot);
    if (this.#answering.size >= maxAnswering) {
      reject(429, `${maxAnswering} answers are under way. Wait for one, or stop it.`);
    }
    if (!this.#threads.has(thread.id) && this.#threads.size >= maxThreads)
      this.#removeOldestStale();
    this.#threads.set(thread.id, thread);
    this.#answer(agent, thread, asked.question, snapshot);
    return thread;
  }

  /** Resolves once the thread's answer has stopped. */
  async cancel(id: string): Promise<Thread> {
    const running = this.#answering.get(id);
    running?.stop.abort();
    await running?.done;
    return this.#find(id);
  }

  /** Resolves once no answer is under way. */
  async settled(): Promise<void> {
    await Promise.all([...this.#answering.values()].map(({ done }) => done));
  }

  #state(): Omit<ChatState, "version"> {
    const { snapshot, error } = this.options.subject();
    const threads = [...this.#threads.values()].map((thread) => {
      // A thread stays stale even if the edit is undone.
      thread.stale ||= thread.fingerprint !== snapshot.fingerprint;
      return { ...thread };
    });
    const waiting = error && `Questions have to wait until the review is current: ${error}`;
    return { threads, blocked: this.options.agent ? waiting : noAgent };
  }

  #find(id: string): Thread {
    return this.#threads.get(id) ?? reject(404, "There is no such thread.");
  }

  #continue(id: string): Thread {
    const thread = this.#find(id);
    if (thread.stale)
      reject(409, "This thread is stale: the change has moved on. Start a new one.");
    if (this.#answering.has(id))
      reject(409, "This thread's last question is still being answered.");
    if (thread.turns.length < maxTurns) return thread;
    reject(409, `A thread holds ${maxTurns} questions. Start a new one.`);
  }

  #removeOldestStale(): void {
    const threads = [...this.#threads.values()];
    const oldest = threads.find(({ id, stale }) => stale && !this.#answering.has(id));
    if (!oldest) reject(429, `There are ${maxThreads} threads. Go on with one of them.`);
    this.#threads.delete(oldest.id);
  }

  #answer(agent: Agent, thread: Thread, question: string, snapshot: StoredSnapshot): void {
    const earlier = thread.turns;
    const asked: Turn = { question, status: "answering" };
    const turns = [...earlier, asked];
    const { prompt, omitted } = chatPrompt(snapshot, { ...thread, turns }, agent.accessMode);
    const show = (turn: Turn): void => {
      thread.turns = [...earlier, { ...turn, omitted }];
      this.refresh();
    };
    show(asked);
    const stop = new AbortController();
    const done = agent
      .ask({ purpose: "reviewChat", prompt, schema: answerSchema, signal: stop.signal })
      .then((result) => {
        this.#answering.delete(thread.id);
        if (stop.signal.aborted) show({ question, status: "cancelled" });
        else if (!result.ok) show({ question, status: "failed", error: result.reason });
        else show({ question, status: "answered", answer: sanitize(result.value.answer) });
        this.options.onChange();
      });
    this.#answering.set(thread.id, { stop, done });
  }
}

function newThread(scope: Scope, { files, fingerprint }: StoredSnapshot): Thread {
  const about = files.filter(({ path }) => scope.type === "review" || path === scope.path);
  const isFile = scope.type === "file";
  if (isFile && about.length === 0) reject(404, "That file is not part of the change.");
  if (about.length > 0 && about.every((file) => file.agentExcluded)) {
    reject(403, `${isFile ? "That file" : "Every file"} is kept from the agent by --exclude.`);
  }
  return { id: randomUUID(), scope, fingerprint, stale: false, turns: [] };
}

function sanitize(answer: string): string {
  const visible = revealHidden(truncate(answer, maxAnswerLength).replaceAll("\r\n", "\n"));
  return truncate(visible, maxAnswerLength);
}
