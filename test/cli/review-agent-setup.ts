import { vi } from "vitest";
import { type Step, standIns } from "../agents/stand-ins.ts";
import { startReview } from "./review-server.ts";
import { after, before, tempRepository, write } from "./verify-setup.ts";

/** Tries a check until it passes. */
export const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { timeout: 60_000, interval: 50 });

/** A repository in which `src/queue.ts` and `limits.ts` have changed. */
export async function changedRepository() {
  const cwd = await tempRepository({ "src/queue.ts": before, "limits.ts": "max = 1\n" });
  write(cwd, { "src/queue.ts": after, "limits.ts": "max = 2\n" });
  return cwd;
}

/** Starts a review that can reach no agent but the stand-ins. */
export async function reviewWithAgents(
  args: string[],
  steps: Step[] = [],
  folder?: string,
  start = startReview,
) {
  const cwd = folder ?? (await changedRepository());
  const agents = await standIns(steps);
  const review = await start(args, { cwd, env: agents.env });
  const get = async (path: string) => (await review.api(path)).body;
  const thread = async (id: string) => (await get("chat")).threads.find((each) => each.id === id);
  const ask = (question: string, about: object = { scope: { type: "review" } }) =>
    review.api("chat", { question, ...about });
  /** The thread's last turn, once it has ended. */
  const lastTurn = (id: string) =>
    eventually(async () => {
      const turn = (await thread(id)).turns.at(-1);
      if (turn.status === "answering") throw new Error("still answering");
      return turn;
    });
  /** The state, once the agent has written the notes or failed to. */
  const noted = () =>
    eventually(async () => {
      const state = await get("state");
      const { progress, summary, errors } = state.notes;
      if (progress || !(summary || errors.length > 0)) throw new Error("still writing");
      return state;
    });
  const chat = async (question: string, about?: object) =>
    lastTurn((await ask(question, about)).body.id);
  return { ...review, ...agents, cwd, get, thread, ask, lastTurn, chat, noted };
}
