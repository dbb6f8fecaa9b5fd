import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { tempFolder } from "../cli/run-cli.ts";
import { fixturesFolder } from "../fixtures.ts";
import { gitEnv } from "./release.ts";

/** The path of a file that the second release read or wrote. */
export const released = (name: string) => join(fixturesFolder, "release-2", name);

/** The text of such a file. */
export const readReleased = (name: string) => readFileSync(released(name), "utf8");

/** The value in such a file. */
export const releasedJson = (name: string) => JSON.parse(readReleased(name));

/** The review file of the approved plan, and that of the change. */
export const planReview = releasedJson("stored/approved/plans/retries.review.json");
export const changeReview = releasedJson("stored/change/change.review.json");

/**
 * A repository that the release ran in, and an empty home folder. Its first commit is
 * `input/before`. Each folder in `commits` is laid over that and committed, and then each one in
 * `changes` is laid over the working tree.
 */
export async function releaseRepository({ commits = [], changes = [] } = {}) {
  const folder = await tempFolder({ "home/.keep": "" });
  const [cwd, home] = [join(folder, "queue"), join(folder, "home")];
  const env = { ...gitEnv, HOME: home, XDG_DATA_HOME: undefined, XDG_CACHE_HOME: undefined };
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd, env: { PATH: process.env.PATH, ...gitEnv } });
  const lay = (name: string) => cpSync(released(name), cwd, { recursive: true });
  lay("input/before");
  git("init", "--quiet", "--initial-branch=main");
  git("config", "user.name", "Reviewer A");
  for (const name of ["input/before", ...commits]) {
    lay(name);
    git("add", "--all");
    git("commit", "--message=Start");
  }
  for (const name of changes) lay(name);
  return { cwd, env, places: releasedPlaces(cwd, home) };
}

/**
 * Where the release kept what belongs to a repository. It made these names from the repository's
 * path, so no fixture can have them. They are as fixed as the fixtures: never edit them.
 */
function releasedPlaces(cwd: string, home: string) {
  const hash = (...values) => createHash("sha256").update(JSON.stringify(values)).digest("hex");
  const shared = process.platform === "darwin" ? "Library/Application Support" : ".local/share";
  const data = join(home, shared, "plandiff");
  return {
    /** The comments on a change of the branch `main`. */
    changeReview: (target: object) =>
      join(data, "reviews", `${hash(cwd, [target, "main", false]).slice(0, 32)}.review.json`),
    /** The folder of the plan that an agent presented in a session. */
    keptPlan: (session: string) =>
      join(data, "plans", `${basename(cwd)}-${hash(cwd, session).slice(0, 12)}`),
    /** The address under which a browser stored the review of a plan, or of the repository. */
    origin: (reviewed: string) =>
      `http://127.0.0.1:${20_000 + (Number.parseInt(hash(reviewed).slice(0, 8), 16) % 10_000)}`,
    /** The part of a draft's key that names its review file. */
    fileKey: (reviewFile: string) => hash(reviewFile).slice(0, 16),
  };
}

/** Each text that was written in these threads, replies included. */
export const textsOf = (threads): string[] =>
  threads.flatMap((thread) => [thread, ...thread.replies].flatMap(({ text }) => text || []));

/** Each line that feedback has to give of a review: its open threads and its last verdict. */
export function feedbackLines({ threads, verdicts }): string[] {
  const open = threads.filter(({ resolved }) => !resolved);
  const { author, comment } = verdicts.at(-1);
  return [author, comment, ...textsOf(open), ...open.flatMap(({ suggestion }) => suggestion ?? [])]
    .flatMap((text) => text.split("\n"))
    .filter(Boolean);
}
