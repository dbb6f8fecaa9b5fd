import { chmodSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { capture, fingerprint } from "./capture-git-setup.ts";
import { tempFolder } from "./run-cli.ts";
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

const applied = ["--expect", "applied"];
const since = [...applied, "--since", "base"];
const deletion = "--- a/out/a.txt\n+++ /dev/null\n@@ -1,3 +0,0 @@\n-one\n-two\n-three\n";

async function planFile(source) {
  return join(await tempFolder({ "p.mdx": source }), "p.mdx");
}

/** A repository whose `.dat` files have an attribute. Its filter `up` stores text in capitals. */
async function converting(attribute, content) {
  const cwd = await tempFolder({ ".gitattributes": `*.dat ${attribute}\n`, "d/é.dat": content });
  git(cwd, ["init"]);
  git(cwd, ["config", "filter.up.clean", "tr a-z A-Z"]);
  git(cwd, ["config", "filter.up.smudge", "tr A-Z a-z"]);
  commit(cwd);
  git(cwd, ["tag", "base"]);
  return cwd;
}

/** Drafts the change since `base`, and checks that `verify` passes it and writes nothing. */
async function expectDraftToPass(cwd, env = {}) {
  const plan = join(await tempFolder(), "p.mdx");
  const stored = fingerprint(join(cwd, ".git"));
  const drafted = await runInProcess(["draft", "--base", "base", "-o", plan], { cwd, env });
  expect(drafted).toMatchObject({ code: 0, stderr: "" });
  for (const args of [applied, since]) {
    expect(await verify(cwd, ["--strict", ...args, plan], env)).toMatchObject({ code: 0 });
  }
  expect(fingerprint(join(cwd, ".git"))).toEqual(stored);
  return plan;
}

test.each([
  ["filter=up", (text) => text],
  ["working-tree-encoding=UTF-16LE", (text) => Buffer.from(`жук\n${text}`, "utf16le")],
  ["working-tree-encoding=ISO-8859-1", (text) => Buffer.from(`café\n${text}`, "latin1")],
  ["ident", (text) => `$Id: 0123 $\n${text}`],
])("with %s, a draft passes verify and its patch redoes the change", async (attribute, encode) => {
  const cwd = await converting(attribute, encode(before));
  write(cwd, { "d/é.dat": encode(after), "new.dat": encode("new\n") });
  const plan = await expectDraftToPass(cwd);

  commit(cwd);
  const tree = git(cwd, ["write-tree"]);
  git(cwd, ["reset", "--hard", "base"]);
  expect(await verify(cwd, [...applied, plan])).toMatchObject({
    code: 1,
    states: ["pending", "pending"],
  });
  git(cwd, ["apply"], (await runInProcess(["patch", plan], { cwd })).stdout);
  commit(cwd);
  expect(git(cwd, ["write-tree"])).toBe(tree);
});

test("a filter applies below --repo too", async () => {
  const cwd = await converting("filter=up", before);
  write(cwd, { "d/é.dat": after });
  const plan = await planFile(planFor("é.dat", "@@ -1,3 +1,3 @@\n ONE\n-TWO\n+2\n THREE\n"));
  expect((await verify(cwd, ["--repo", "d", plan])).states).toEqual(["applied"]);
});

test("a plan that quotes the disk's text is told that the file is filtered", async () => {
  const cwd = await converting("filter=up", before);
  const { code, stdout } = await runInProcess(["verify", await planFile(planFor("d/é.dat"))], {
    cwd,
  });
  expect([code, stdout]).toEqual([1, expect.stringContaining("read as git stores it")]);
});

test("a change of line endings is judged by those that git stores", async () => {
  const cwd = await tempRepository({ "crlf.txt": "a\r\n", "lf.txt": "a\n" });
  write(cwd, { ".git/info/attributes": "* text\n", "crlf.txt": "b\r\n", "lf.txt": "a\r\n" });
  const plan = await planFile(
    planFor("crlf.txt", "@@ -1 +1 @@\n-a\r\n+b\n") + planFor("lf.txt", "@@ -1 +1 @@\n-a\n+a\r\n"),
  );
  expect((await verify(cwd, [plan])).states).toEqual(["applied", "pending"]);
});

test.each(["true", "false"])("a filter that fails is an error (required=%s)", async (required) => {
  const cwd = await converting("filter=up", before);
  git(cwd, ["config", "filter.up.clean", "echo no key >&2; false"]);
  git(cwd, ["config", "filter.up.required", required]);
  write(cwd, { "d/é.dat": after });
  const plan = await planFile(planFor("d/é.dat"));
  for (const [code, ...args] of [
    [2, "verify", ...applied, plan],
    [2, "verify", ...since, plan],
    [1, "draft"],
  ]) {
    expect(await runInProcess(args, { cwd })).toMatchObject({
      code,
      stderr: expect.stringMatching(/no key.*external filter .* failed/),
    });
  }
});

test("a file that is not in its stated encoding is an error", async () => {
  const cwd = await converting("working-tree-encoding=UTF-16LE", Buffer.from(before, "utf16le"));
  write(cwd, { "d/é.dat": "odd" });
  expect(await verify(cwd, [await planFile(planFor("d/é.dat"))])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/cannot read d\/é.dat as git stores it: failed to encode/),
  });
});

test("the user's global attributes say how files are stored", async () => {
  const XDG_CONFIG_HOME = await tempFolder({ "git/attributes": "* text=auto eol=crlf\n" });
  const env = { XDG_CONFIG_HOME };
  const cwd = await tempRepository({ "a.txt": before, "b.txt": before });
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  write(cwd, { "a.txt": crlf(before), "b.txt": crlf(before) });
  utimesSync(join(cwd, "a.txt"), 1, 1);
  expect((await capture(cwd, [], env)).files).toEqual([]);

  write(cwd, { "a.txt": crlf(after), "new.txt": crlf("new\n") });
  expect(readFileSync(await expectDraftToPass(cwd, env), "utf8")).not.toContain("b.txt");
});

describe.each([
  ["--no-sparse-index", "in"],
  ["--sparse-index", "in"],
  ["--no-cone", "/in/"],
])("a sparse checkout with %s", (...pattern) => {
  async function sparse(change = () => {}) {
    const cwd = await tempRepository({ "in/a.txt": before, "out/a.txt": before, "out/b": "b\n" });
    change(cwd);
    commit(cwd);
    git(cwd, ["sparse-checkout", "set", ...pattern]);
    return cwd;
  }

  test("has the files that it leaves out, which are not deleted", async () => {
    const cwd = await sparse();
    rmSync(join(cwd, "in/a.txt"));
    const gone = planFor("in/a.txt", deletion.replace("out", "in"));
    const plan = await planFile(planFor("out/a.txt", deletion) + gone);
    for (const args of [applied, since]) {
      expect(await verify(cwd, [...args, plan])).toMatchObject({
        code: 1,
        states: ["pending", "applied"],
      });
    }
    expect(await verify(cwd, [...applied, plan], { PATH: "" })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/sparse checkout leaves out out: cannot run git/),
    });
  });

  test("passes the draft of changes on both sides of its edge", async () => {
    const cwd = await sparse((cwd) => {
      write(cwd, { "out/a.txt": after, "out/deep/new": "new\n" });
      chmodSync(join(cwd, "out/a.txt"), 0o755);
      rmSync(join(cwd, "out/b"));
    });
    write(cwd, { "in/a.txt": after });
    await expectDraftToPass(cwd);
  });
});
