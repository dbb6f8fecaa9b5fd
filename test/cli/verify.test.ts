import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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

const noGit = { PATH: "" };
const plan = planFor("a.txt");

test("gives each state with no git on the PATH", async () => {
  const files = { "a.txt": before, "b.txt": after, "c.txt": "one\nzwei\nthree\n", "d.bin": "\0" };
  const source = Object.keys(files).map((file) => planFor(file));
  const cwd = await tempFolder({ ...files, "plans/p.mdx": source.join("") });
  const { code, report } = await verify(cwd, [], noGit);
  expect(code).toBe(1);
  expect(report).toMatchObject({
    schemaVersion: 1,
    files: 1,
    problems: [{ file: "plans/p.mdx", line: 30, rule: "conflict", severity: "error" }],
    results: [
      { plan: "plans/p.mdx", line: 1, file: "a.txt", state: "pending", type: "diff" },
      { line: 13, file: "b.txt", state: "applied" },
      { line: 25, file: "c.txt", state: "conflict" },
      { line: 37, file: "d.bin", state: "skipped", reason: "`d.bin` is a binary file" },
    ],
  });
  expect((await runCli(["verify"], { cwd })).stdout).toContain("zwei");
});

test.each([
  ["pending", before, 0],
  ["pending", after, 1],
  ["applied", after, 0],
  ["applied", before, 1],
  ["applied", "\0", 1],
])("--expect %s of %j exits with %i", async (state, content, code) => {
  const cwd = await tempFolder({ "a.txt": content, "p.mdx": plan });
  const rules = code ? ["unexpected-state"] : [];
  expect(await verify(cwd, ["--expect", state])).toMatchObject({ code, rules });
});

test("--expect does not pass by checking nothing", async () => {
  const cwd = await tempFolder({ "p.mdx": "# Only words\n", "broken.mdx": planFor("a.txt", "") });
  expect(await verify(cwd, ["p.mdx"])).toMatchObject({ code: 0, states: [] });
  expect(await verify(cwd, ["p.mdx", "--expect", "applied"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no plan has a <CodeDiff>"),
  });
  expect(await verify(cwd, ["--expect", "applied"])).toMatchObject({ code: 1, stderr: "" });
});

test("a moved hunk is a warning, which --strict fails on and --fix repairs", async () => {
  const cwd = await tempFolder({ "a.txt": `x\ny\n${before}`, "p.mdx": plan });
  expect(await verify(cwd)).toMatchObject({ code: 0, rules: ["moved-lines"] });
  expect(await verify(cwd, ["--strict"])).toMatchObject({ code: 1 });
  expect(await verify(cwd, ["--strict", "--fix"])).toMatchObject({
    code: 0,
    report: { problems: [], fixed: [{ rule: "moved-lines" }] },
  });
  expect(readFileSync(join(cwd, "p.mdx"), "utf8")).toBe(plan.replace("-1,3 +1,3", "-3,3 +3,3"));
});

test.each([
  ["a wrong count", "@@ -1,9 +1,9 @@\n"],
  ["a placeholder", "@@ ... @@\n"],
  ["no header", ""],
])("--fix numbers a hunk with %s, in UTF-16 with CRLF", async (_name, header) => {
  const saved = (header) => {
    const source = `\ufeff${planFor("é.txt", `${header} one\n-two\n+2\n three\n`)}`;
    return Buffer.from(source.replaceAll("\n", "\r\n"), "utf16le");
  };
  const cwd = await tempFolder({ "é.txt": `x\n${before}`, "p.mdx": saved(header) });
  expect(await verify(cwd, ["--fix"])).toMatchObject({ code: 0, rules: [], states: ["pending"] });
  expect(readFileSync(join(cwd, "p.mdx"))).toEqual(saved("@@ -2,3 +2,3 @@\n"));
});

test("--fix with standard input prints the plan, and reports on standard error", async () => {
  const cwd = await tempFolder({ "a.txt": before });
  const input = plan.replace("-1,3 +1,3", "...");
  expect(await runInProcess(["verify", "--fix", "-"], { cwd, input })).toMatchObject({
    code: 0,
    stdout: plan,
    stderr: expect.stringContaining("1 pending"),
  });
});

test("paths start from the nearest repository, or from --repo", async () => {
  const cwd = await tempRepository({ "a.txt": before, "app/a.txt": after, "plans/p.mdx": plan });
  const plans = join(cwd, "plans");
  expect((await verify(plans, [], noGit)).states).toEqual(["pending"]);
  expect((await verify(plans, ["--repo", "../app"])).states).toEqual(["applied"]);
  expect((await verify(plans, ["--repo", "../app", "--ref", "base"])).states).toEqual(["applied"]);
});

test("--ref reads a commit, also of a bare repository", async () => {
  const name = "dé jà/ü.txt";
  const long = before + "more\n".repeat(100_000);
  const cwd = await tempRepository({ [name]: long, "crlf.txt": before.replaceAll("\n", "\r\n") });
  write(cwd, { [name]: after, "crlf.txt": after, "p.mdx": planFor(name) + planFor("crlf.txt") });
  git(cwd, ["clone", "--bare", ".", "bare.git"]);
  const pending = { code: 0, rules: [], states: ["pending", "pending"] };
  expect(await verify(cwd, ["--ref", "HEAD"])).toMatchObject(pending);
  expect(await verify(cwd, ["--ref", "HEAD", "--repo", "bare.git"])).toMatchObject(pending);
  expect((await verify(cwd)).states).toEqual(["applied", "applied"]);
});

test("follows a link only within the repository", async () => {
  const outside = await tempFolder({ "a.txt": "private\n" });
  const paths = ["inside/a.txt", "absolute/a.txt", "up/a.txt", "../a.txt", ".git/config"];
  const source = paths.map((path) => planFor(path)).join("");
  const cwd = await tempRepository({ "src/a.txt": before, "p.mdx": source });
  symlinkSync("src", join(cwd, "inside"));
  symlinkSync(outside, join(cwd, "absolute"));
  symlinkSync(`../${outside.split("/").at(-1)}`, join(cwd, "up"));
  commit(cwd);
  for (const args of [[], ["--ref", "HEAD"]]) {
    const { code, rules, states, report } = await verify(cwd, args);
    expect({ code, rules }).toEqual({
      code: 1,
      rules: ["misleading-path", ...Array(4).fill("outside-repository")],
    });
    expect(states[0]).toBe("pending");
    expect(JSON.stringify(report)).not.toContain("private");
  }
});

test("skips a submodule, initialised or not", async () => {
  const library = await tempRepository({ "a.txt": before });
  const cwd = await tempRepository({ "p.mdx": planFor("lib/a.txt") });
  git(cwd, ["-c", "protocol.file.allow=always", "submodule", "add", library, "lib"]);
  commit(cwd);
  const skipped = { code: 0, report: { results: [{ reason: "`lib` is a submodule" }] } };
  expect(await verify(cwd, [], noGit)).toMatchObject(skipped);
  expect(await verify(cwd, ["--ref", "HEAD"])).toMatchObject(skipped);
  git(cwd, ["submodule", "deinit", "lib"]);
  expect(await verify(cwd, ["--expect", "applied", "--exclude", "lib/"])).toMatchObject(skipped);
});

test("the executable bit counts unless core.fileMode is off", async () => {
  const diff = "diff --git a/run b/run\nold mode 100644\nnew mode 100755\n";
  const cwd = await tempRepository({ run: before, "p.mdx": planFor("run", diff) });
  expect((await verify(cwd, ["--expect", "applied"])).code).toBe(1);
  git(cwd, ["config", "core.fileMode", "false"]);
  expect((await verify(cwd, ["--expect", "applied"])).code).toBe(0);
});

test("a file that cannot be read fails its plan, and the others are reported", async () => {
  const plans = { "p.mdx": plan, "q.mdx": planFor("pipe"), "r.mdx": planFor("huge") };
  const cwd = await tempFolder({ "a.txt": before, huge: "", ...plans });
  execFileSync("mkfifo", [join(cwd, "pipe")]);
  truncateSync(join(cwd, "huge"), 2 ** 28 + 1);
  const failures = [
    "cannot read pipe: it is a pipe, a socket or a device",
    "cannot read huge: it is larger than 256 MiB",
  ];
  expect(await verify(cwd)).toMatchObject({ code: 2, states: ["pending"], report: { failures } });
});

test.each([
  [["--ref", "nope"], "git knows no commit `nope`"],
  [["--ref", "^base"], "git knows no commit `^base`"],
  [["--ref=--output=x"], "`--output=x` looks like an option"],
  [["--expect", "applied", "--since", ""], "git knows no commit ``"],
  [["--since", "base"], "needs '--expect applied'"],
  [["--expect", "done"], "pending, applied"],
  [["--repo", "nope"], "cannot read the folder nope: no such file or directory"],
  [["--repo", "a.txt", "--ref", "base"], "it is a file"],
  [["nope.mdx"], "cannot read nope.mdx"],
])("%j exits with 2", async (args, message) => {
  const { code, stderr } = await verify(
    await tempRepository({ "a.txt": before, "p.mdx": plan }),
    args,
  );
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(message) });
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("says so when git, the repository or its history is missing", async () => {
  const args = ["--ref", "HEAD~1"];
  const cwd = await tempRepository({ "p.mdx": plan });
  expect((await verify(cwd, args, noGit)).stderr).toContain("git: it is not on the PATH");
  const plain = await tempFolder({ "p.mdx": plan });
  expect((await verify(plain, args)).stderr).toContain("is not in a git repository");
  commit(cwd);
  git(plain, ["clone", "--depth=1", `file://${cwd}`, "shallow"]);
  expect((await verify(join(plain, "shallow"), args)).stderr).toContain("git fetch --unshallow");
});

test("check loads no code for git", async () => {
  const cwd = await tempRepository({
    "a.txt": before,
    "p.mdx": plan,
    "register.mjs":
      'import { register } from "node:module"; register("./log.mjs", import.meta.url);',
    "log.mjs": `import { writeSync } from "node:fs";
      export const resolve = (name, context, next) => (writeSync(2, name + "\\n"), next(name, context));`,
  });
  const env = { NODE_OPTIONS: "--import=./register.mjs" };
  const loaded = async (...args) => (await runCli(args, { cwd, env })).stderr;
  const withGit = await loaded("verify", "--ref", "HEAD");
  expect(withGit).toMatch(/^cross-spawn$/m);
  expect(await loaded("check")).not.toMatch(
    /^(node:child_process$|cross-spawn$|\.\/(verify|patch)-)/m,
  );
});

test("a message shows a tab as one readable character", async () => {
  const cwd = await tempRepository({ "a.go": "if x {\n\treturn 1\n}\n" });
  write(cwd, { "p.md": "```diff file=a.go\n if x {\n-\treturn 3\n+\treturn 2\n```\n" });
  const { stdout } = await runInProcess(["verify", "p.md"], { cwd });
  expect(stdout).toContain("Found `⇥return 3`, expected `⇥return 1`");
});
