import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { expect } from "vitest";
import { runCli, tempFolder } from "../cli/run-cli.ts";
import { fixturesFolder } from "../fixtures.ts";

/** The path of a file that the first release read or wrote. */
export const released = (name: string) => join(fixturesFolder, "release-1", name);

/** The text of such a file. */
export const readReleased = (name: string) => readFileSync(released(name), "utf8");

/** Where the repository was when the release ran in it. */
export const recordedRoot = "/srv/queue";

/** Keeps the machine's git configuration out, and gives the commit the same id every time. */
export const gitEnv = {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  ...Object.fromEntries(
    ["AUTHOR", "COMMITTER"].flatMap((role) => [
      [`GIT_${role}_NAME`, "Dev"],
      [`GIT_${role}_EMAIL`, "dev@example.com"],
      [`GIT_${role}_DATE`, "2020-01-01T00:00:00Z"],
    ]),
  ),
};

/**
 * The repository that the release ran in. `input/before` is committed, `input/after` is the working
 * tree, and the plans are in `plans/`, which git ignores.
 */
export async function releaseRepository() {
  const cwd = join(await tempFolder(), "queue");
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd, env: { PATH: process.env.PATH, ...gitEnv } });
  cpSync(released("input/before"), cwd, { recursive: true });
  git("init", "--quiet", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--message=Start");
  for (const name of readdirSync(released("input/before"))) {
    rmSync(join(cwd, name), { recursive: true });
  }
  cpSync(released("input/after"), cwd, { recursive: true });
  cpSync(released("input/plans"), join(cwd, "plans"), { recursive: true });
  writeFileSync(join(cwd, ".git/info/exclude"), "/plans/\n");

  return {
    cwd,
    run: (args: string[], env = {}) => runCli(args, { cwd, env: { ...gitEnv, ...env } }),
    /** Checks that today's JSON has every field of the release's, with the same value. */
    expectKeepsFields(json: string, name: string, correct = (_recorded) => {}) {
      const today = JSON.parse(json.replaceAll(cwd, recordedRoot));
      const recorded = JSON.parse(readReleased(name), loosen);
      correct(recorded);
      expect(today).toMatchObject(recorded);
    },
  };
}

/** Fields whose values may change. Each must still be there, with a value of the same type. */
const mayChange = new Set([
  // Wording and markup.
  ...["message", "hint", "failures", "help", "shortDescription", "fullDescription", "html"],
  // Links to the manual. The fixtures have example.com in place of the host that the release named.
  "url",
  // Clocks, counters and the version of plandiff.
  ...["generatedAt", "durationMs", "version", "semanticVersion"],
  // Hashes that cover the repository's path, or markup.
  ...["contentHash", "fingerprint", "key"],
]);

/** A reviver for `JSON.parse` that turns each of those fields into a matcher of its type. */
export function loosen(field: string, value: unknown) {
  // SARIF has lost its `file:` links, as the changelog says.
  if (field === "helpUri" || field === "informationUri") return undefined;
  if (field === "%SRCROOT%") return {};
  return mayChange.has(field) ? sameShape(value) : value;
}

function sameShape(value: unknown) {
  if (typeof value !== "object") return expect.any(value.constructor);
  if (Array.isArray(value)) return value.map(sameShape);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, sameShape(each)]));
}
