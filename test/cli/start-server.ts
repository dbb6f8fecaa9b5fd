import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { expect, onTestFinished } from "vitest";
import { cliPath, type RunOptions } from "./run-cli.ts";
import { startInProcess } from "./run-in-process.ts";

/** Each check of a change starts git several times, so a shorter poll would only keep a core busy. */
const usualPollMs = 400;

/** For a large change that the test never edits, and for an edit that no check may overlap. */
export const noPoll = { pollMs: 3_600_000 };

/** Starts a command that serves a review inside the test's process, until the test ends. */
export function serverInProcess(
  args: string[],
  { pollMs = usualPollMs, ...options }: RunOptions & { pollMs?: number },
) {
  const stopper = new AbortController();
  const command = startInProcess(args, options, { signal: stopper.signal, pollMs });
  const exited = command.exited.then((code) => ({ code }));
  return follow(command, exited, () => stopper.abort());
}

/** Does the same with the built command in a process of its own, for a test of signals or locks. */
export function spawnedServer(args: string[], { cwd, env, input }: RunOptions) {
  const child = spawn(process.execPath, [cliPath, ...args], {
    cwd,
    env: { ...process.env, NODE_ENV: undefined, ...env },
  });
  child.stdin.end(input);
  const exited = once(child, "close").then(([code, signal]) => ({ code, signal }));
  return {
    ...follow(child, exited, (signal) => child.killed || child.kill(signal)),
    /** Sends a signal that does not end it. */
    signal: (name: NodeJS.Signals) => process.kill(child.pid, name),
  };
}

function follow(
  streams: { stdout: Readable; stderr: Readable },
  exited: Promise<{ code: number | null; signal?: NodeJS.Signals }>,
  interrupt: (signal: NodeJS.Signals) => void,
) {
  const printed = { stdout: "", stderr: "" };
  const closed = ["stdout", "stderr"].map((name) => {
    streams[name].setEncoding("utf8").on("data", (chunk) => (printed[name] += chunk));
    return once(streams[name], "close");
  });
  const result = Promise.all([exited, ...closed]).then(([exit]) => ({ ...exit, ...printed }));
  const stop = (signal: NodeJS.Signals = "SIGINT") => {
    interrupt(signal);
    return result;
  };
  onTestFinished(async () => void (await stop()));
  return {
    /** Waits for it to end by itself. */
    ended: () => result,
    /** Interrupts it, by default as Ctrl-C does, and waits for its end. */
    stop,
    /** Waits for the URL, which is the first line of one of its streams. */
    async connect(stream: "stdout" | "stderr") {
      const [url] = await Promise.race([
        once(createInterface(streams[stream]), "line"),
        result.then((it) => Promise.reject(new Error(`No review opened: ${JSON.stringify(it)}`))),
      ]);
      return clientOf(url);
    },
  };
}

function clientOf(url: string) {
  const { origin, searchParams } = new URL(url);
  const token = searchParams.get("token");
  /** Calls a route under `/api`. A body makes it a POST. */
  const api = async (path: string, body?: unknown, method = body ? "POST" : "GET") => {
    const response = await fetch(`${origin}/api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, body: text ? JSON.parse(text) : undefined };
  };
  /** Has it check the files now, as it does before it refuses a verdict on an old revision. */
  const check = async () => {
    const verdict = { id: "check-now", verdict: "approved", comment: "", revision: "old" };
    expect((await api("comments/verdict", verdict)).status).toBe(409);
  };
  return { url, origin, token, api, check };
}
