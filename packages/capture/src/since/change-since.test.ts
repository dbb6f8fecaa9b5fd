import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { seed } from "../../../../test/seed.ts";
import { capture } from "../capture.ts";
import { changeSince } from "./change-since.ts";

const lines = (name) => Array.from({ length: 30 }, (_, at) => `${name} ${at + 1}\n`).join("");

function folder() {
  const path = mkdtempSync(join(tmpdir(), "since-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

function repository() {
  const repo = folder();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], {
      cwd: repo,
      stdio: "pipe",
    });
  const write = (name, text) => writeFileSync(join(repo, name), text, "latin1");
  const edit = (name, line, text) =>
    write(
      name,
      readFileSync(join(repo, name), "latin1")
        .split("\n")
        .with(line - 1, text)
        .join("\n"),
    );
  const commit = () => [git("add", "-A"), git("commit", "--allow-empty", "-m", "Work")];
  const onMain = (work) => [git("switch", "main"), work(), commit(), git("switch", "work")];
  git("init", "-b", "main");
  for (const name of ["a", "b"]) write(name, lines(name));
  commit();
  git("switch", "-c", "work");
  return { repo, git, write, edit, commit, onMain };
}

/** Takes a verdict's record of a target, and gives the function that compares with it. */
async function review(target, options?) {
  const { repository, files } = (await capture(target)).snapshot;
  const earlier = { base: repository?.base ?? null, patch: files.map((f) => f.patch).join("") };
  return async (now = target) => {
    const since = await changeSince(earlier, (await capture(now)).snapshot, options);
    const changed = since.files.flatMap(({ patch }) => patch.match(/^[-+](?![-+]).*/gm) ?? []);
    return { ...since, changed };
  };
}

test("a commit shows nothing, and a fix shows its line, committed or not", async () => {
  const { repo, write, edit, commit } = repository();
  edit("a", 5, "five");
  write("new", "\0binary");
  write("latin", "caf\xe9\n");
  write("unicode", Buffer.from("café\n"));
  write("b", lines("b").replace("b 2\n", ""));
  const since = await review({ kind: "worktree", repo });
  commit();
  expect(await since()).toMatchObject({ files: [], uncompared: [], newBase: undefined });
  edit("a", 20, "fix");
  expect((await since()).changed).toEqual(["-a 20", "+fix"]);
  commit();
  expect((await since()).changed).toEqual(["-a 20", "+fix"]);
});

test("a rebase shows nothing of what main merged, even a rename of the same file", async () => {
  const { repo, git, write, edit, commit, onMain } = repository();
  edit("a", 5, "five");
  commit();
  const since = await review({ kind: "base-worktree", base: "main", repo });
  onMain(() => [edit("a", 8, "eight"), git("mv", "a", "moved"), write("merged", "text\n")]);
  git("rebase", "main");
  expect(await since()).toMatchObject({ files: [], newBase: expect.any(String) });
  edit("moved", 5, "5");
  expect((await since()).changed).toEqual(["-five", "+5"]);
});

test("a conflict shows how it was resolved, and is named", async () => {
  const { repo, git, edit, commit, onMain } = repository();
  edit("a", 5, "ours");
  commit();
  const since = await review({ kind: "base-worktree", base: "main", repo });
  onMain(() => [edit("a", 5, "theirs"), edit("a", 25, "far")]);
  git("rebase", "-Xours", "main");
  expect(await since()).toMatchObject({ changed: ["-ours", "+theirs"], conflicts: ["a"] });
});

test("a rename is one diff, and a file that is not UTF-8 is compared", async () => {
  const { repo, write, edit, commit } = repository();
  edit("b", 4, "caf\xe9");
  commit();
  edit("b", 5, "five");
  write("new", lines("new"));
  const since = await review({ kind: "worktree", repo });
  renameSync(join(repo, "new"), join(repo, "newer"));
  edit("b", 5, "5");
  expect(await since()).toMatchObject({
    files: [{ path: "b" }, { status: "renamed", oldPath: "new", path: "newer" }],
    changed: ["-five", "+5"],
  });
});

test("a remote branch is compared in its cache", async () => {
  const { repo: origin, edit, commit } = repository();
  const { repo, git } = repository();
  git("remote", "add", "origin", origin);
  const cacheDir = folder();
  edit("a", 5, "five");
  commit();
  const target = { kind: "branch", branch: "work", base: "main", repo, cacheDir };
  const since = await review(target, { cacheDir });
  edit("a", 20, "fix");
  commit();
  expect((await since()).changed).toEqual(["-a 20", "+fix"]);
});

test("two folders are compared with real lines around an edit", async () => {
  const [baseline, final] = [folder(), folder()];
  for (const side of [baseline, final]) mkdirSync(join(side, "src"));
  writeFileSync(join(baseline, "src/a"), lines("a"));
  writeFileSync(join(final, "src/a"), lines("a").replace("a 5", "five"));
  const since = await review({ kind: "folders", baseline, final });
  writeFileSync(join(final, "src/a"), lines("a").replace("a 5", "five").replace("a 20", "fix"));
  const { changed, files } = await since();
  expect(changed).toEqual(["-a 20", "+fix"]);
  expect(files[0].patch).toContain(" a 17\n");
});

test("what cannot be compared is named", async () => {
  const diff = (name, to) =>
    `diff --git a/${name} b/${name}\n--- a/${name}\n+++ b/${name}\n@@ -9 +9 @@\n-x\n+${to}\n`;
  const patch = (to) => ({ kind: "patch", patch: Buffer.from(diff("a", to) + diff("b", "same")) });
  expect(await (await review(patch(1)))(patch(2))).toMatchObject({ files: [], uncompared: ["a"] });
  const { snapshot } = await capture({ kind: "worktree", repo: repository().repo });
  await expect(changeSince({ base: "1".repeat(40), patch: "" }, snapshot)).rejects.toThrow(
    "1111111, is not here",
  );
});

test("a change has no difference exactly when its author has edited nothing", async () => {
  const steps = fc.array(fc.constantFrom("commit", "rebase", "edit"), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(steps, fc.constantFrom("worktree", "base-worktree"), async (all, kind) => {
      const { repo, git, edit, commit, onMain } = repository();
      edit("a", 15, "reviewed");
      const since = await review({ kind, base: "main", repo });
      const expected = [];
      for (const [at, step] of all.entries()) {
        if (step === "commit") commit();
        else if (step === "edit") {
          edit("a", 20 + at * 2, "fix");
          expected.push(`-a ${20 + at * 2}`, "+fix");
        } else {
          commit();
          onMain(() => edit(at % 2 ? "a" : "b", 1 + at, "merged"));
          git("rebase", "main");
        }
      }
      expect((await since()).changed).toEqual(expected);
    }),
    { seed, numRuns: 12 },
  );
});
