import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { seed } from "../../../../test/seed.ts";
import { filePaths, formatDiff } from "../format.ts";
import { parseDiff, parsePatch } from "./parse.ts";

let folder: string;

function run(command: string, args: string[], input?: string) {
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
    LC_ALL: "C",
  };
  const result = spawnSync(command, args, { cwd: folder, env, input, encoding: "utf8" });
  // `diff` exits with 1 when the files differ.
  expect(result.status, result.stderr).toBe(command === "diff" ? 1 : 0);
  return result.stdout;
}

const git = (...args: string[]) =>
  run("git", ["-c", "user.name=Dev", "-c", "user.email=dev@example.com", ...args]);

function stage(files: Record<string, string | null>) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content === null) rmSync(path);
    else writeFileSync(path, content);
  }
  git("add", "-A");
}

function commit(files: Record<string, string | null>, message = "Change") {
  stage(files);
  git("commit", "-q", "--allow-empty", "-m", message);
}

function filesOf(patch: string) {
  const result = parsePatch(patch);
  expect(result.problems).toBeUndefined();
  return result.files;
}

const format = (files) =>
  files.map((file) => formatDiff(file, filePaths(file, file.newPath ?? file.oldPath))).join("");

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "plandiff-"));
  git("init", "-q");
});
afterEach(() => rmSync(folder, { recursive: true, force: true }));

describe("random pairs of files", () => {
  const line = fc.constantFrom(
    ...["a", "b", "c", "", "", " ", "\tx", "é😀", "a\rb", "\f", "\u2028", "```", "\x1b[31mred"],
    ...["-- a/x", "++ b/x", "--- a/x", "+++ b/x", "@@ -1 +1 @@", "diff --git a/x b/x", "-", "+"],
    ...["- ", "-- ", "2.39.5", "\\ No newline at end of file", "commit 5d41402abc4b", "Index: x"],
  );
  const ending = fc.constantFrom("\n", "\n", "\n", "\r\n");
  const row = fc.record({
    line,
    ending,
    in: fc.constantFrom("both", "both", "both", "old", "new"),
  });
  const pair = fc
    .tuple(fc.array(row, { maxLength: 40, size: "max" }), fc.boolean(), fc.boolean())
    .map(([rows, ...unended]) =>
      ["new", "old"].map((other, side) => {
        const text = rows.map((row) => (row.in === other ? "" : row.line + row.ending)).join("");
        return unended[side] ? text.slice(0, -1) : text;
      }),
    );

  test.each([0, 1, 3])("with %i lines of context", (context) => {
    const pairs = fc.sample(pair, { seed: seed + context, numRuns: 150 });
    const side = (index) => Object.fromEntries(pairs.map((texts, at) => [at, texts[index]]));
    commit(side(0));
    stage(side(1));
    const patch = git("diff", "--cached", `-U${context}`);
    const files = filesOf(patch);

    expect(files.length).toBeGreaterThan(100);
    expect(files.map((file) => `${file.added}\t${file.removed}\t${file.newPath}\n`).join("")).toBe(
      git("diff", "--cached", "--numstat", `-U${context}`).split("\ndiff --git ")[0],
    );
    expect(patch.split(/(?<=\n)(?=diff --git )/).map((text) => parseDiff(text).diff)).toEqual(
      files,
    );
    for (const file of files) {
      const [old, next] = pairs[file.newPath].map((text) => text.split(/(?<=\n)/));
      for (const line of file.hunks.flatMap((hunk) => hunk.lines)) {
        const whole = line.text + (line.cr ? "\r" : "") + (line.noNewline ? "" : "\n");
        if (line.kind !== "add") expect(whole).toBe(old[line.oldLine - 1]);
        if (line.kind !== "remove") expect(whole).toBe(next[line.newLine - 1]);
      }
    }

    const applied = (text: string) => {
      stage(side(0));
      run("git", ["apply", "--unidiff-zero"], text);
      return pairs.map((_, at) => readFileSync(join(folder, `${at}`), "utf8"));
    };
    // With no context, git can misplace a hunk even of its own patch.
    const wanted = context === 0 ? applied(patch) : pairs.map((texts) => texts[1]);
    expect(applied(format(files))).toEqual(wanted);
  });
});

describe("every kind of change", () => {
  const long = (word: string) => Array.from({ length: 20 }, (_, at) => `${word} ${at}\n`).join("");
  const edited = ["a/b/c.txt", "my b/my file.txt", "naïve.txt", 'say "hi".txt', "tab\t.txt"];
  const each = (text: string) => Object.fromEntries(edited.map((name) => [name, text]));
  const expected = [
    ...edited.map((path) => ({ status: "modified", oldPath: path, newPath: path, added: 1 })),
    { status: "added", newPath: "src/new file.txt", newMode: "100644", added: 1 },
    { status: "added", newPath: "src/empty é.txt", hunks: [] },
    { status: "deleted", oldPath: "src/gone.txt", oldMode: "100644", removed: 1 },
    { status: "renamed", oldPath: "old name.txt", newPath: "src/né name.txt", hunks: [] },
    { status: "copied", oldPath: "source.txt", newPath: "src/copy.txt", added: 1 },
    { status: "modified", newPath: "run me.sh", oldMode: "100644", newMode: "100755", hunks: [] },
    { status: "modified", newPath: "this and that.png", binary: true, hunks: [] },
    { status: "added", newPath: "src/new.png", binary: true },
  ];

  beforeEach(() => {
    commit({
      ...each("old\n"),
      "src/gone.txt": "gone\n",
      "old name.txt": long("moved"),
      "source.txt": long("copied"),
      "run me.sh": "true\n",
      "this and that.png": "\0old",
    });
    stage({
      ...each("new\n"),
      "src/new file.txt": "fresh\n",
      "src/empty é.txt": "",
      "src/gone.txt": null,
      "old name.txt": null,
      "src/né name.txt": long("moved"),
      "src/copy.txt": `${long("copied")}more\n`,
      "this and that.png": "\0new",
      "src/new.png": "\0fresh",
    });
    git("update-index", "--chmod=+x", "run me.sh");
  });

  const diff = ["diff", "--cached", "-C", "--find-copies-harder"];
  test.each([
    ["the default prefixes", diff],
    ["mnemonic prefixes", ["-c", "diff.mnemonicPrefix=true", ...diff]],
    ["no prefixes", [...diff, "--no-prefix"]],
    ["custom prefixes", [...diff, "--src-prefix=before/", "--dst-prefix=after/"]],
    ["unquoted paths", ["-c", "core.quotePath=false", ...diff]],
    ["binary data", [...diff, "--binary"]],
  ])("with %s", (_, args) => {
    const patch = git(...args);
    const files = filesOf(patch);
    expect(files).toHaveLength(expected.length);
    expect(files).toEqual(
      expect.arrayContaining(expected.map((file) => expect.objectContaining(file))),
    );
    expect(patch.split(/(?<=\n)(?=diff --git )/).map((text) => parseDiff(text).diff)).toEqual(
      files,
    );
  });

  test("is written back as a patch that gives the same tree", () => {
    const tree = git("write-tree");
    const patch = format(filesOf(git(...diff, "--binary")));
    git("read-tree", "HEAD");
    run("git", ["apply", "--cached"], patch);
    expect(git("write-tree")).toBe(tree);
  });
});

describe("commits", () => {
  beforeEach(() => {
    commit({ "a.txt": "one\n- \n" }, "Add a\n\n- a list\n+ in the message\n@@ and more");
    commit({ "a.txt": "two\n", "b.png": "\0" });
    commit({ "a.txt": null, "c.txt": "two\n" });
  });

  test.each([
    "log -p --reverse",
    "log -p --reverse --stat --format=fuller",
    "log -p --reverse --oneline",
    "format-patch --stdout --root",
    "format-patch --stdout --root --no-signature",
    "log -p --reverse --oneline --stat",
    "format-patch --stdout --root --signature=Dev\n\n+1-555-0100\n-x",
    "format-patch --stdout --root --attach",
    "format-patch --stdout --root --inline=part",
    "format-patch --stdout --root --cover-letter",
  ])("parsePatch reads git %s", (command) => {
    expect(filesOf(git(...command.split(" "))).map((file) => [file.status, file.newPath])).toEqual([
      ["added", "a.txt"],
      ["modified", "a.txt"],
      ["added", "b.png"],
      ["renamed", "c.txt"],
    ]);
  });

  test.each([
    "--base=HEAD~2",
    "--base=HEAD~2 --no-signature",
    "--base=HEAD~2 --attach",
    "--cover-letter --interdiff=HEAD~1",
  ])("parsePatch reads git format-patch %s", (options) => {
    const mails = git("format-patch", "--stdout", "-2", ...options.split(" "));
    const expected = filesOf(git("log", "-p", "-2", "--reverse", "--binary"));
    expect(filesOf(mails)).toEqual(expected);
    expect(filesOf(mails.replaceAll("\n", "\r\n"))).toEqual(expected);
  });

  test.each(["-p", "-p --stat", "--patch-with-raw"])(
    "parsePatch reads git diff-tree %s",
    (options) => {
      const args = ["diff-tree", "--stdin", "--root", "-M", ...options.split(" ")];
      expect(filesOf(run("git", args, git("rev-list", "HEAD")))).toEqual(filesOf(git("log", "-p")));
    },
  );

  test.each([
    ["diff-tree HEAD", "`--raw`"],
    ["show --stat", "`--stat`"],
    ["format-patch --stdout -1 HEAD~2 --signature=-Dev", "signature"],
  ])("parsePatch refuses git %s by name", (command, name) => {
    expect(parsePatch(git(...command.split(" "))).problems).toMatchObject([
      { message: expect.stringContaining(name) },
    ]);
  });

  test.each(["-- \n+lost", "-- \nx\n@@ -9 +9 @@\n-a\n+b", "\n--------------x--"])(
    "%j after a hunk is not dropped as a mail's footer",
    (rest) => {
      const mail = git("format-patch", "--stdout", "-1", "HEAD~2", "--no-signature");
      expect(parsePatch(mail).ok).toBe(true);
      expect(parsePatch(`${mail}${rest}\n`).ok).toBe(false);
    },
  );

  test.each([
    ["show", "commit-header"],
    ["show --oneline", "commit-header"],
    ["format-patch --stdout -1", "commit-header"],
    ["format-patch --stdout -1 --base=HEAD~2 --signature=Dev\nTeam", "commit-header"],
    ["format-patch --stdout -1 --base=HEAD~2 --attach", "commit-header"],
    ["diff-tree -p HEAD", "commit-header"],
    ["show --format= --color", "terminal-colors"],
  ])("the edits for git %s leave the plain diff", (command, rule) => {
    commit({ "c.txt": "  three \n" });
    let text = git(...command.split(" "));
    const { problems } = parseDiff(text);
    expect(problems).toMatchObject([{ rule, place: { start: { line: 1 } } }]);
    for (const edit of problems[0].edits.toReversed()) {
      text = text.slice(0, edit.start) + edit.text + text.slice(edit.end);
    }
    expect(parseDiff(text)).toEqual(parseDiff(git("show", "--format=")));
  });
});

describe("diff", () => {
  beforeEach(() => {
    stage({ "v1/a b.txt": "1\n", "v2/a b.txt": "2", "v1/gone.txt": "x\n", "v2/new.txt": "y\n" });
  });

  test("-ruN", () => {
    expect(filesOf(run("diff", ["-ruN", "v1", "v2"]))).toMatchObject([
      { status: "modified", newPath: "a b.txt", added: 1, removed: 1 },
      { status: "deleted", oldPath: "gone.txt" },
      { status: "added", newPath: "new.txt" },
    ]);
  });

  const pathByGit = (patch: string) => run("git", ["apply", "--numstat", "-z"], patch).slice(4, -1);

  test.each(["my notes.txt", "tab\there.txt", '"tab\\there.txt"'])("%j with a time", (name) => {
    const side = (prefix: string) => name.replace(/^"?/, `$&${prefix}/`);
    for (const separator of ["\t", " ", "    "]) {
      for (const time of ["10:00:00", "10:00:00.5 +0530", "10:00:00 -07:00"]) {
        const end = `${separator}2024-01-02 ${time}\n`;
        const patch = `--- ${side("a")}${end}+++ ${side("b")}${end}@@ -1 +1 @@\n-a\n+b\n`;
        expect(filesOf(patch)[0].newPath, patch).toBe(pathByGit(patch));
      }
    }
  });

  test.each([
    ["1970-01-01 00:00:00.000000000 +0000", "added"],
    ["1969-12-31 17:00:00 -07:00", "added"],
    ["1970-01-01 05:30:00 +0530", "added"],
    ["1970-01-01 05:30:00 +0000", "modified"],
    ["1970-01-01 00:00:01 +0000", "modified"],
  ])("a file with no old lines, dated %s, is %s", (time, status) => {
    const patch = `--- a/x\t${time}\n+++ b/x\t2024-01-02 10:00:00 +0000\n@@ -0,0 +1 @@\n+a\n`;
    // Git refuses to create a file that exists.
    stage({ x: "" });
    const { stderr } = spawnSync("git", ["apply", "--check"], { cwd: folder, input: patch });
    expect(stderr.length > 0 ? "added" : "modified").toBe(status);
    expect(filesOf(patch)).toMatchObject([{ status, newPath: "x" }]);
    expect(filesOf(patch.replaceAll("\t", "  "))).toEqual(filesOf(patch));
  });

  test("-ruN of names with a tab, a time or ` and `", () => {
    const names = ["a\tb.bin", "a\tb.txt", "log 2024-01-02 10:00:00", "x and y.bin"];
    commit({});
    stage(Object.fromEntries(names.map((name) => [`v4/${name}`, /bin/.test(name) ? "\0" : "x\n"])));
    mkdirSync(join(folder, "v3"));
    const paths = (patch: string) => filesOf(patch).map((file) => file.newPath);
    expect(paths(run("diff", ["-ruN", "v3", "v4"]))).toEqual(names);
    expect(paths(git("diff", "--cached", "--relative=v4"))).toEqual(names);
  });

  test("-u of files dated 1970, as a reproducible build leaves them", () => {
    for (const name of ["v1/a b.txt", "v2/a b.txt"]) utimesSync(join(folder, name), 0, 0);
    expect(parseDiff(run("diff", ["-u", "v1/a b.txt", "v2/a b.txt"])).diff).toMatchObject({
      status: "modified",
      newPath: "a b.txt",
    });
  });
});
