import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { standIns } from "../agents/stand-ins.ts";
import { cliPath, runCli } from "./run-cli.ts";
import { before, tempRepository } from "./verify-setup.ts";

/** A Markdown plan that changes the second line of `a`. */
export function markdownPlan(removed = "two", added = "2") {
  return `# Digits\n\nUse a digit.\n\n\`\`\`diff file=a\n one\n-${removed}\n+${added}\n three\n\`\`\`\n`;
}

/** An agent's session in a new repository. Its home folder is empty, and its PATH has no browser. */
export async function session() {
  const cwd = await tempRepository({ a: before, "src/b": "b\n" });
  const { env } = await standIns([], []);
  const toInput = (event) => JSON.stringify({ session_id: "s1", cwd, ...event });
  const run = (...args: string[]) => runCli(args, { cwd, env });

  /** Feeds an event that needs no person. */
  async function feed(event, more = {}) {
    const options = { cwd, env: { ...env, ...more }, input: toInput(event) };
    const { code, stdout, stderr } = await runCli(["hook", "--no-open"], options);
    return { code, stderr, answer: stdout ? JSON.parse(stdout) : undefined };
  }

  /** Feeds an event that opens a review, and gives what its reviewer can do. */
  async function open(event) {
    const child = spawn(process.execPath, [cliPath, "hook", "--no-open"], {
      cwd,
      env: { ...process.env, ...env, NODE_ENV: undefined },
    });
    const closed = once(child, "close");
    const answer = text(child.stdout).then((json) => (json ? JSON.parse(json) : undefined));
    const stop = (signal = "SIGTERM") => {
      child.kill(signal);
      return closed.then(() => answer);
    };
    onTestFinished(async () => void (await stop()));
    child.stdin.end(toInput(event));
    const [url] = await Promise.race([
      once(createInterface(child.stderr), "line"),
      answer.then((it) => Promise.reject(new Error(`no review opened: ${JSON.stringify(it)}`))),
    ]);
    const { origin, searchParams } = new URL(url);
    const headers = {
      Authorization: `Bearer ${searchParams.get("token")}`,
      "Content-Type": "application/json",
    };
    const api = async (path: string, body?: unknown) => {
      const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
      const response = await fetch(`${origin}/api/${path}`, request);
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    };
    /** Gives a verdict, and then the hook's answer. */
    const decide = async (verdict: string, comment = "") => {
      const { revision } = await api("state");
      await api("comments/verdict", { id: `verdict-${child.pid}`, verdict, comment, revision });
      return answer;
    };
    return { url, api, decide, stop };
  }
  return { cwd, env, run, feed, open };
}
