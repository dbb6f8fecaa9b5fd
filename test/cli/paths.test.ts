import { execFileSync } from "node:child_process";
import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { bad, good } from "./sample-plans.ts";

const plans = (...names: string[]) => Object.fromEntries(names.map((name) => [name, bad]));

async function checked(cwd: string, ...paths: string[]) {
  const { stdout, stderr } = await runInProcess(["check", "--format", "json", ...paths], { cwd });
  expect(stderr).toBe("");
  return JSON.parse(stdout).problems.map(({ file }: { file: string }) => file);
}

test("the default is what git itself does not ignore", async () => {
  const cwd = await tempFolder({
    ".gitignore": "gen/\r\n*.draft.mdx\r\n/top.mdx\r\n\\[id\\]/\r\n",
    "docs/.gitignore": "!keep.draft.mdx\n!gen/\n!\\[id\\]/\nlocal.mdx\n",
    ...plans("a.mdx", "top.mdx", "TOP.mdx", "local.mdx", "gen/a.mdx", ".plans/a.mdx", "mine.mdx"),
    ...plans("docs/top.mdx", "docs/local.mdx", "docs/a.draft.mdx", "docs/keep.draft.mdx"),
    ...plans("docs/gen/a.mdx", "docs/gen/b.draft.mdx", "docs/[id]/a.mdx", "[id]/a.mdx"),
    ".git/info/exclude": "mine.mdx\n",
  });
  const git = (folder: string, ...args: string[]) =>
    execFileSync("git", ["-c", "core.ignoreCase=false", ...args], {
      cwd: folder,
      encoding: "utf8",
    });
  git(cwd, "init", "--quiet");
  for (const folder of [cwd, join(cwd, "docs")]) {
    const expected = git(folder, "ls-files", "--others", "--exclude-standard", "*.mdx");
    expect(await checked(folder)).toEqual(expected.trimEnd().split("\n"));
  }
});

test("ignore files count without a repository, and node_modules never does", async () => {
  const cwd = await tempFolder({
    ".gitignore": "b.mdx",
    ...plans("docs/a.mdx", "docs/b.mdx", "docs/c.md", "docs/node_modules/x/a.mdx"),
  });
  expect(await checked(join(cwd, "docs"))).toEqual(["a.mdx"]);
});

test("an ignore file above the repository does not count", async () => {
  const cwd = await tempFolder({ ".gitignore": "*", "repo/.git": "", "repo/a.mdx": bad });
  expect(await checked(join(cwd, "repo"))).toEqual(["a.mdx"]);
});

test("a file or folder that is named is checked even if ignored, and only once", async () => {
  const cwd = await tempFolder({ ".gitignore": "gen/\n*.md", ...plans("gen/a.mdx", "b.md") });
  expect(await checked(cwd, "gen", "b.md", "./gen/a.mdx", join(cwd, "b.md"))).toEqual([
    "gen/a.mdx",
    "b.md",
  ]);
});

test("globs match, but a name that exists means itself", async () => {
  const cwd = await tempFolder(
    plans("[slug].mdx", "s.mdx", "(app)/a.mdx", "d/a.mdx", "d/b.png", "d/node_modules/c.mdx"),
  );
  expect(await checked(cwd, "[slug].mdx", "(app)")).toEqual(["[slug].mdx", "(app)/a.mdx"]);
  expect(await checked(cwd, "d/**")).toEqual(["d/a.mdx"]);
  expect(await checked(join(cwd, "(app)"), "../d/**/*.mdx")).toEqual(["../d/a.mdx"]);
  expect(await checked(cwd, join(cwd, "d/**/*.mdx"))).toEqual(["d/a.mdx"]);
});

test("a link to a file counts; a dangling link and a loop do not", async () => {
  const cwd = await tempFolder({ "a.txt": bad });
  await symlink("a.txt", join(cwd, "a.mdx"));
  await symlink("gone", join(cwd, ".#a.mdx"));
  await symlink(".", join(cwd, "loop"));
  expect(await checked(cwd)).toEqual(["a.mdx"]);
});

test.each([
  ["gone.mdx", "cannot read gone.mdx: no such file or directory"],
  ["gone/*.mdx", "no file matches gone/*.mdx"],
  ["empty", "no .mdx file found in empty"],
])("%s is exit 2 even beside a good plan", async (path, message) => {
  const cwd = await tempFolder({ "a.mdx": good, "empty/a.txt": "" });
  expect(await runInProcess(["check", "a.mdx", path], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test("checking nothing never passes", async () => {
  expect(await runInProcess(["check"], { cwd: await tempFolder() })).toMatchObject({
    code: 2,
    stdout: "",
  });
});

test("a folder gives a Markdown plan that has only a list, as the error for an empty one says", async () => {
  const cwd = await tempFolder({ "plans/a.md": "```files\nM a.ts\n```\n", "notes/a.md": "# A\n" });
  expect(await runInProcess(["check", "plans"], { cwd })).toMatchObject({
    code: 0,
    stdout: "No problems in 1 file.\n",
  });
  expect(await runInProcess(["check", "notes"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no .md with a list of files or `file=` on a diff fence"),
  });
});
