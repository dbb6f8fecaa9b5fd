import { randomUUID } from "node:crypto";
import { standIns } from "../agents/stand-ins.ts";
import { runInProcess } from "./run-in-process.ts";
import { serverInProcess } from "./start-server.ts";
import { before, tempRepository } from "./verify-setup.ts";

/** A Markdown plan that changes the second line of `a`. */
export function markdownPlan(removed = "two", added = "2") {
  return `# Digits\n\nUse a digit.\n\n\`\`\`diff file=a\n one\n-${removed}\n+${added}\n three\n\`\`\`\n`;
}

const answerIn = ({ stdout }) => (stdout ? JSON.parse(stdout) : undefined);

/** Claude Code's event for presenting a plan. */
export const presentedBy = (tool_input: object) => ({
  hook_event_name: "PermissionRequest",
  permission_mode: "plan",
  tool_name: "ExitPlanMode",
  tool_input,
});

/** Its event for leaving plan mode. */
export const exitedWith = (tool_response: object) => ({
  hook_event_name: "PostToolUse",
  tool_name: "ExitPlanMode",
  tool_input: {},
  tool_response,
});

/** An agent's session in a new repository. Its home folder is empty, and its PATH has no browser. */
export async function session() {
  const cwd = await tempRepository({ a: before, "src/b": "b\n" });
  const env = { ...(await standIns([], [])).env, CLAUDE_PROJECT_DIR: undefined };
  const toInput = (event) => JSON.stringify({ session_id: "s1", cwd, ...event });
  const run = (...args: string[]) => runInProcess(args, { cwd, env });

  /** Feeds an event that needs no person. */
  async function feed(event, more = {}, runner = runInProcess) {
    const options = { cwd, env: { ...env, ...more }, input: toInput(event) };
    const { code, stdout, stderr } = await runner(["hook", "--no-open"], options);
    return { code, stderr, answer: answerIn({ stdout }) };
  }

  /** Feeds an event that opens a review, and gives what its reviewer can do. */
  async function open(event, start = serverInProcess) {
    const server = start(["hook", "--no-open"], { cwd, env, input: toInput(event) });
    const review = await server.connect("stderr");
    const api = async (path: string, request?: unknown) => {
      const { status, body } = await review.api(path, request);
      if (status >= 300) throw new Error(body.error);
      return body;
    };
    const stop = async (signal: NodeJS.Signals = "SIGTERM") => answerIn(await server.stop(signal));
    /** Gives a verdict, and does not wait for the hook. */
    const give = async (verdict: string, comment = "") => {
      const { revision } = await api("state");
      await api("comments/verdict", { id: randomUUID(), verdict, comment, revision });
    };
    /** Gives a verdict, and then the hook's answer. */
    const decide = async (verdict: string, comment = "") => {
      await give(verdict, comment);
      return ended();
    };
    /** Waits for the hook to end by itself, and gives its answer. */
    const ended = async () => answerIn(await server.ended());
    return { url: review.url, api, give, decide, stop, ended };
  }
  return { cwd, env, run, feed, open };
}
