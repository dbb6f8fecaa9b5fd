import { readdirSync, readFileSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { diskIgnoringCase, scanner, signalBeforeRename } from "./other-systems.ts";
import { startReview } from "./review-server.ts";
import { runCli, tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import {
  after,
  before,
  commit,
  git,
  planFor,
  tempRepository,
  verify,
  write,
} from "./verify-setup.ts";

describe("on a disk that ignores letter case", () => {
  /** Runs a command there, and checks that a disk which heeds case gives the same. */
  async function onBoth(cwd, ...args) {
    const result = await runCli([...args, "p.mdx"], { cwd, env: diskIgnoringCase });
    expect(result).toEqual(await runCli([...args, "p.mdx"], { cwd }));
    return result;
  }
  const renaming = (from, to) =>
    planFor(
      to,
      `diff --git a/${from} b/${to}\nsimilarity index 100%\nrename from ${from}\nrename to ${to}\n`,
    );

  test.each([
    ["a file", planFor("src/Q.ts")],
    ["a folder", planFor("Src/q.ts")],
    ["a listed file", "<FileChanges>\n\n```files\nM src/Q.ts\n```\n\n</FileChanges>\n"],
  ])("%s in the wrong case is reported", async (_, plan) => {
    const cwd = await tempRepository({ "src/q.ts": before, "p.mdx": plan });
    const rulesOf = async (...args) =>
      JSON.parse((await onBoth(cwd, "verify", "--format=json", ...args)).stdout).problems.map(
        ({ rule }) => rule,
      );
    expect(await rulesOf()).toHaveLength(1);
    write(cwd, { "src/q.ts": after });
    expect(await rulesOf("--expect", "applied", "--since", "base")).toContain("unplanned-change");
  });

  test.each(["src/Q.ts", "Src/q.ts"])("a rename to %s is pending, then applied", async (to) => {
    const cwd = await tempRepository({ "src/q.ts": before, "p.mdx": renaming("src/q.ts", to) });
    expect(await onBoth(cwd, "verify", "--expect", "pending")).toMatchObject({ code: 0 });
    const moved = to.startsWith("Src") ? ["src", "Src"] : ["src/q.ts", to];
    git(cwd, ["mv", ...moved]);
    for (const since of [[], ["--since", "base"]])
      expect(await onBoth(cwd, "verify", "--expect", "applied", ...since)).toMatchObject({
        code: 0,
      });
  });

  test("a name whose accent the disk stores apart is still found", async () => {
    const cwd = await tempFolder({ "e\u0301.ts": before, "p.mdx": planFor("\u00e9.ts") });
    expect((await runCli(["verify", "p.mdx"], { cwd, env: diskIgnoringCase })).code).toBe(0);
  });
});

describe("a write", () => {
  const miscounted = planFor("a").replace("-1,3", "-1,9");
  const fix = (cwd, env = {}, plan = "p.mdx") => runCli(["check", "--fix", plan], { cwd, env });

  test.each([
    ["outlasts a passing EPERM", 3, 0, planFor("a"), /^$/],
    ["reports a lasting one", Infinity, 2, miscounted, /p\.mdx: operation not permitted/],
  ])("%s", async (_, failures, code, text, message) => {
    const cwd = await tempFolder({ "p.mdx": miscounted });
    expect(await fix(cwd, scanner(failures))).toMatchObject({
      code,
      stderr: expect.stringMatching(message),
    });
    expect([readdirSync(cwd), readFileSync(join(cwd, "p.mdx"), "utf8")]).toEqual([["p.mdx"], text]);
  });

  /** Kills a write of `p.mdx`, and gives the name of the temporary file that is left. */
  async function leaveTemporary(cwd) {
    write(cwd, { "p.mdx": miscounted });
    await fix(cwd, signalBeforeRename("SIGKILL"));
    write(cwd, { "p.mdx": planFor("a") });
    const left = readdirSync(cwd).filter((name) => name.endsWith(".tmp"));
    expect(left).toHaveLength(1);
    return left[0];
  }

  test("clears the temporary file of another file only once it is old, and never a user's", async () => {
    const cwd = await tempFolder();
    const left = await leaveTemporary(cwd);
    write(cwd, { "q.mdx": miscounted, ".plandiff-mine.tmp": "" });
    await fix(cwd, {}, "q.mdx");
    expect(readdirSync(cwd)).toContain(left);
    write(cwd, { "q.mdx": miscounted });
    for (const name of [left, ".plandiff-mine.tmp"]) utimesSync(join(cwd, name), 0, 0);
    await fix(cwd, {}, "q.mdx");
    expect(readdirSync(cwd).sort()).toEqual([".plandiff-mine.tmp", "p.mdx", "q.mdx"]);
  });

  test("that was killed leaves no change, unless its file is renamed or committed", async () => {
    const cwd = await tempRepository({ a: before, "p.mdx": planFor("a") });
    const left = await leaveTemporary(cwd);
    write(cwd, { a: after });
    const codes = async () => [
      (await verify(cwd, ["--expect", "applied", "--since", "base", "p.mdx"])).code,
      (await runInProcess(["gate", "--since", "base", "p.mdx"], { cwd })).code,
    ];
    expect(await codes()).toEqual([0, 0]);
    renameSync(join(cwd, left), join(cwd, ".plandiff-mine.tmp"));
    expect(await codes()).toEqual([1, 1]);
    renameSync(join(cwd, ".plandiff-mine.tmp"), join(cwd, left));
    commit(cwd);
    expect(await codes()).toEqual([1, 1]);
  });

  test("that was killed leaves nothing to review", async () => {
    const cwd = await tempRepository({ a: before, "p.mdx": planFor("a") });
    await leaveTemporary(cwd);
    write(cwd, { a: after });
    const { body } = await (await startReview([], { cwd })).api("state");
    expect(body.files.map(({ path }) => path)).toEqual(["a"]);
  });
});
