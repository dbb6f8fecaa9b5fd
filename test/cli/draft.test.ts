import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chmodSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { expect, test } from "vitest";
import { cliPath, runCli } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { commit, git, tempRepository, verify, write } from "./verify-setup.ts";

const oddNames = [
  'a "b" &amp; <c> {d}.md',
  "it's é.txt",
  " two  spaces ",
  "tab\tand\nnewline",
  "back\\slash",
];

async function awkwardChange() {
  const cwd = await tempRepository({
    ...Object.fromEntries(oddNames.map((name) => [name, "1\n"])),
    "fences.md": "````\n```js\nold\n```\n````\n\n\n",
    "spaces.txt": "a  \nb\n",
    "latin-é.txt": Buffer.from("caf\xe9\nold\n", "latin1"),
    "moved.txt": "one\ntwo\nthree\nfour\n",
    "gone.txt": "</CodeDiff>\n",
    "run.sh": "#!\n",
    link: "a file\n",
  });
  for (const name of ["moved.txt", "gone.txt", "link"]) rmSync(join(cwd, name));
  write(cwd, {
    ...Object.fromEntries(oddNames.map((name) => [name, "2"])),
    "fences.md": "````\n```js\nnew\n```\n````\n\n\n",
    "spaces.txt": "a\nb\t\n",
    "latin-é.txt": Buffer.from("caf\xe9\nnew\n", "latin1"),
    "src/moved.txt": "one\ntwo\nthree\nfour\nfive\n",
    empty: "",
    "image.png": "\0\x01",
  });
  chmodSync(join(cwd, "run.sh"), 0o755);
  symlinkSync("run.sh", join(cwd, "link"));
  return cwd;
}

test.each(["as written", "after Prettier"])("a draft is true %s", async (form) => {
  const cwd = await awkwardChange();
  expect(await runInProcess(["draft", "-o", "plan.mdx"], { cwd })).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(
      /^warning: .*will report unexpected-state.*`image.png` is a binary file.*\n$/,
    ),
  });
  const written = readFileSync(join(cwd, "plan.mdx"), "utf8");
  expect(written).toMatch(/^---\ntitle: "Uncommitted changes in .*"\n---\n\n<CodeDiff /);
  if (form !== "as written") write(cwd, { "plan.mdx": await format(written, { parser: "mdx" }) });

  const check = await runInProcess(["check", "--strict", "--standalone", "plan.mdx"], { cwd });
  expect(check.stdout).toBe("No problems in 1 file.\n");
  const landed = await verify(cwd, [
    "--expect",
    "applied",
    "--since",
    "base",
    "--exclude",
    "*.png",
  ]);
  expect(landed).toMatchObject({ code: 0, rules: [] });

  git(cwd, ["add", "-A"]);
  const tree = git(cwd, ["write-tree"]);
  const plan = readFileSync(join(cwd, "plan.mdx"));
  git(cwd, ["reset", "--hard"]);
  write(cwd, { "plan.mdx": plan });
  git(cwd, ["apply"], execFileSync(process.execPath, [cliPath, "patch", "plan.mdx"], { cwd }));
  git(cwd, ["add", "-A"]);
  expect(git(cwd, ["write-tree"])).toBe(tree);
});

test("a draft replaces a file only with --force, and never holds itself", async () => {
  const cwd = await tempRepository({ a: "1\n", "plan.mdx": "mine" });
  write(cwd, { a: "2\n", "plan.mdx": "still mine" });
  const refused = await runCli(["draft", "-o", "plan.mdx"], { cwd });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
  expect(readFileSync(join(cwd, "plan.mdx"), "utf8")).toBe("still mine");

  const { stdout } = await runCli(["draft", "-o", "plan.mdx", "--force"], { cwd });
  expect(stdout).toBe("Wrote plan.mdx: 1 file changed, 1 insertion(+), 1 deletion(-)\n");
});

test("a draft goes to standard output, and a failed one writes nothing", async () => {
  const cwd = await tempRepository({ a: "1\n" });
  expect((await runInProcess(["draft"], { cwd })).stdout).toContain("Nothing has changed.");
  write(cwd, { a: "2\r\n" });
  commit(cwd);
  const { stdout, stderr } = await runInProcess(["draft", "--base", "base", "--head", "HEAD"], {
    cwd,
  });
  expect(stdout).toContain('title: "Changes from base to HEAD"');
  expect(stdout).toContain("-1\n+2\r\n");
  expect(stderr).toContain(".prettierignore");
  expect(await runInProcess(["draft", "--base", "nope"], { cwd })).toMatchObject({
    code: 1,
    stdout: "",
  });
});

test("a change that no plan can hold is refused", async () => {
  const cwd = await tempRepository({});
  write(cwd, { big: "x\n".repeat(200_001) });
  const result = await runInProcess(["draft"], { cwd });
  expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("200000") });
});

test.each([
  ["a large binary file", "\0", Buffer.concat([Buffer.alloc(1), randomBytes(70_000)]), "64 KiB"],
  ["a first byte of Latin-1", "a\n", Buffer.from("a\n\xe9\n", "latin1"), "encoding of `f`"],
  ["a change to UTF-8", Buffer.from("\xe9\n", "latin1"), "é\n", "encoding of `f`"],
])("a draft warns that it cannot give back %s", async (_, old, next, message) => {
  const cwd = await tempRepository({ f: old });
  write(cwd, { f: next });
  const result = await runInProcess(["draft"], { cwd });
  expect(result).toMatchObject({ code: 0, stderr: expect.stringContaining(message) });
});

test("a draft that is named .md is Markdown, and proves its change", async () => {
  const cwd = await awkwardChange();
  write(cwd, { "back`tick.md": "<CodeDiff>\n" });
  expect(await runCli(["draft", "-o", "plan.md"], { cwd })).toMatchObject({ code: 0 });
  const plan = readFileSync(join(cwd, "plan.md"), "utf8");
  expect(plan).toContain('```diff file="back&#96;tick.md" showLineNumbers');
  expect(plan).not.toMatch(/^<CodeDiff/m);
  const asMdx = await runCli(["draft"], { cwd });
  const states = async (path: string, input?: string) => {
    const { stdout } = await runCli(["verify", "--format=json", path], { cwd, input });
    const results = JSON.parse(stdout).results.filter(({ file }) => file !== "plan.md");
    return results.map(({ file, state }) => `${state} ${file}`);
  };
  const found = await states("plan.md");
  expect(found).toContain("applied back`tick.md");
  expect(found).toEqual(await states("-", asMdx.stdout));
});
