import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { spawnReview, startReview } from "./review-server.ts";
import { runInProcess } from "./run-in-process.ts";
import { before, git, planFor, tempRepository, write } from "./verify-setup.ts";

export const planPath = "plans/p.mdx";
export const planText = `Use a digit.\n\n${planFor("a")}`;

/** A request for a thread on the line that `planFor` adds. */
export function onLine(id: string, text: string, more = {}) {
  const anchor = { type: "lines", path: "a", side: "new", quote: ["2"], before: "", after: "" };
  return { type: "add", id, anchor, text, ...more };
}

/** A repository with a new plan, and the commands that its author and its reviewer use. */
export async function reviewedRepository() {
  const cwd = await tempRepository({ a: before });
  git(cwd, ["config", "user.name", "Reviewer"]);
  write(cwd, { [planPath]: planText });
  const reviewFile = join(cwd, "plans/p.review.json");
  const startWith = async (starter: typeof startReview, args: string[]) => {
    const review = await starter(args.length > 0 ? args : [planPath], { cwd });
    const revision = async () => (await review.api("state")).body.revision;
    let count = 0;
    return {
      ...review,
      revision,
      decide: async (verdict: string, seen?: string) =>
        review.api("comments/verdict", {
          id: `verdict-${review.token.slice(0, 6)}${count++}`,
          verdict,
          comment: "Overall.",
          revision: seen ?? (await revision()),
        }),
      /** Writes files, and waits until the page has them. */
      async revise(files) {
        const old = await revision();
        write(cwd, files);
        await expect.poll(revision).not.toBe(old);
        // The threads are placed in the new revision a moment later.
        await expect.poll(async () => (await review.api("comments")).body.revision).not.toBe(old);
      },
    };
  };
  return {
    cwd,
    reviewFile,
    start: (...args: string[]) => startWith(startReview, args),
    spawn: (...args: string[]) => startWith(spawnReview, args),
    stored: () => JSON.parse(readFileSync(reviewFile, "utf8")),
    run: (...args: string[]) => runInProcess(args, { cwd }),
  };
}
