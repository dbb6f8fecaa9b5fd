import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { codeDiff, lines } from "../memory-repository.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { commit, git, tempRepository, verify, write } from "./verify-setup.ts";

const words = lines("one two three four five six seven eight nine ten eleven twelve");
const first = "@@ -1,5 +1,5 @@\n one\n-two\n+2\n three\n four\n five";
const second = "@@ -8,5 +8,5 @@\n eight\n nine\n ten\n-eleven\n+11\n twelve";
const note = (range, text = "So does this.") =>
  `<Annotation lines="${range}">${text}</Annotation>\n\n`;
const plan = `Prose stays.\n\n${codeDiff("a.txt", first, note(2))}`;
const shifted = (marker) =>
  plan
    .replace("-1,5 +1,5 @@\n", `-1,${marker === "+" ? 5 : 6} +1,6 @@\n${marker}zero\n`)
    .replace('"2"', '"3"');
const asOnWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

async function run(cwd, args, name = "plan.mdx") {
  const result = await runInProcess([args[0], ...args.slice(1), name], { cwd });
  return { ...result, text: readFileSync(join(cwd, name), "utf8") };
}

async function repositoryWith(source, changed, base = { "a.txt": words }) {
  const cwd = await tempRepository(base);
  write(cwd, { "plan.mdx": source, ...changed });
  return cwd;
}

describe("rebase", () => {
  const upstream = { "a.txt": `zero\n${words.replace("five", "FIVE")}` };

  test.each([String, asOnWindows])("keeps prose, and moves annotations (%#)", async (saved) => {
    const cwd = await repositoryWith(saved(plan), upstream);
    commit(cwd);
    const { report } = await verify(cwd);
    expect(report.problems[0].hint).toContain("`plandiff rebase`");
    const { code, stdout, text } = await run(cwd, ["rebase"]);
    expect(text).toBe(saved(shifted(" ").replace("five", "FIVE")));
    expect([code, stdout]).toEqual([
      0,
      expect.stringContaining("the diff at line 3 was rewritten"),
    ]);
    expect((await verify(cwd, ["--strict", "--expect", "pending"])).code).toBe(0);
    expect(await run(cwd, ["rebase"])).toMatchObject({ stdout: "plan.mdx is up to date.\n", text });
  });

  test("follows a rename that is not committed, in a checkout with CRLF", async () => {
    const cwd = await repositoryWith(plan, { "b.txt": upstream["a.txt"].replaceAll("\n", "\r\n") });
    git(cwd, ["config", "core.autocrlf", "true"]);
    rmSync(join(cwd, "a.txt"));
    const { text } = await run(cwd, ["rebase"]);
    expect(text).toBe(shifted(" ").replace("five", "FIVE").replace("a.txt", "b.txt"));
    expect(await run(cwd, ["rebase"])).toMatchObject({ code: 0, text });
  });

  test("shows both sides of a true conflict, and leaves the plan alone", async () => {
    const cwd = await repositoryWith(plan, { "a.txt": words.replace("two", "deux") });
    commit(cwd);
    const { code, stderr, text } = await run(cwd, ["rebase"]);
    expect([code, text]).toEqual([1, plan]);
    expect(stderr).toMatch(/the code now\s+deux\s.*before\s+two\s+=+\s+2\s/);
    expect(stderr).not.toContain("plandiff rebase");
  });

  test("is not suggested for a plan that never fitted, and says so itself", async () => {
    const cwd = await repositoryWith(plan.replace("-two", "-deux"), {});
    expect(JSON.stringify((await verify(cwd)).report)).not.toContain("plandiff rebase");
    expect(await run(cwd, ["rebase"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--from"),
    });
    expect((await run(cwd, ["rebase", "--from", "base"])).stderr).toContain("expected `two`");
    expect((await run(cwd, ["rebase", "--from", "nowhere"])).code).toBe(2);
  });
});

describe("draft --update", () => {
  const update = ["draft", "--base", "base", "--update"];
  const isProven = async (cwd, name = "plan.mdx") =>
    (await verify(cwd, [name, "--strict", "--expect", "applied", "--since", "base"])).code === 0;
  const done = { "a.txt": `zero\n${words.replace("two", "2")}`, "b.txt": "new\n" };

  test.each([String, asOnWindows])("keeps prose, and appends new files (%#)", async (saved) => {
    const cwd = await repositoryWith(saved(plan), done);
    const { stdout, text } = await run(cwd, update);
    expect(text.startsWith(saved(`${shifted("+")}<CodeDiff file="b.txt"`)), text).toBe(true);
    expect(stdout).toBe(
      "Updated plan.mdx.\n  a.txt: the diff at line 3 was rewritten\n  b.txt: a diff was added at the end\n",
    );
    expect(await isProven(cwd)).toBe(true);
    expect(await run(cwd, update)).toMatchObject({ stdout: "plan.mdx is up to date.\n", text });
  });

  test("writes fences into a Markdown plan", async () => {
    const cwd = await tempRepository({ "a.txt": words });
    write(cwd, { ...done, "plan.md": `A {plan}.\n\n\`\`\`diff file="a.txt"\n${first}\n\`\`\`` });
    const { text } = await run(cwd, update, "plan.md");
    expect(text).toMatch(
      /^A {plan}\.\n\n```diff file="a.txt"\n.*\n\+zero\n.*```\n\n```diff file="b.txt"/s,
    );
    expect(await isProven(cwd, "plan.md")).toBe(true);
  });

  test("follows a line that a formatter wrapped, and keeps each diff's share", async () => {
    const call = first.replace("+2", "+call('a', 'b')");
    const source = codeDiff("a.txt", call, note(2)) + codeDiff("a.txt", second, note(11));
    const text = words.replace("two", 'call(\n  "a",\n  "b",\n);').replace("eleven", "11;");
    const cwd = await repositoryWith(source, { "a.txt": text });
    const wrapped = first.replace("+1,5", "+1,8").replace("+2", '+call(\n+  "a",\n+  "b",\n+);');
    expect((await run(cwd, update)).text).toBe(
      codeDiff("a.txt", wrapped, note("2-5")) +
        codeDiff(
          "a.txt",
          second.replace("-8,5 +8,5", "-11,5 +11,5").replace("+11\n", "+11;\n"),
          note(14),
        ),
    );
  });

  test("keeps the text of annotations that lost their lines", async () => {
    const long =
      '  <Annotation lines="11">\n    import it *first*.\n\n    - a\n  </Annotation>\n\n';
    const source = codeDiff("a.txt", first, note(2)) + codeDiff("a.txt", second, long);
    const cwd = await repositoryWith(source, { "a.txt": words.replace("two", "deux") });
    const { stdout, text } = await run(cwd, update);
    expect(text).toBe(
      `${codeDiff("a.txt", first.replace("+2", "+deux"))}So does this.\n\n&#105;mport it *first*.\n\n- a\n\n`,
    );
    expect(stdout).toMatch(/on line 2 lost its lines.*was removed.*on line 11 lost its lines/s);
    expect(await isProven(cwd)).toBe(true);
  });

  test("follows a rename, a deletion, a misquoted diff and a binary file", async () => {
    const base = { "a.txt": words, "c.txt": "one\nc\n", "d.txt": "x\ny\n", bin: "\0a" };
    const source =
      plan +
      codeDiff("c.txt", "@@ -2 +2 @@\n-c\n+C") +
      codeDiff("d.txt", "@@ -1,2 +1,2 @@\n ex\n-y\n+why", note(2)) +
      codeDiff("bin", "Binary files a/bin and b/bin differ");
    const changed = { "z.txt": words.replace("two", "2"), "d.txt": "x\nwhy\n", bin: "\0b" };
    const cwd = await repositoryWith(source, changed, base);
    git(cwd, ["rm", "a.txt", "c.txt"]);
    const { text, stdout } = await run(cwd, update);
    expect(stdout).not.toMatch(/lost|added/);
    expect(text).toMatch(/rename to z.txt.*deleted file.*\n x\n.*GIT binary patch/s);
    const proof = ["--expect", "applied", "--since", "base", "--exclude", "bin"];
    expect((await verify(cwd, proof)).code).toBe(0);
    expect((await run(cwd, update)).text).toBe(text);
  });

  test("keeps a deletion and a new file apart where git sees a rename", async () => {
    const removal = `--- a/a.txt\n+++ /dev/null\n@@ -1,12 +0,0 @@\n${words.trimEnd().replace(/^/gm, "-")}`;
    const cwd = await repositoryWith(
      codeDiff("a.txt", removal) + codeDiff("b.txt", "@@ -0,0 +1 @@\n+one"),
      { "b.txt": words },
    );
    git(cwd, ["rm", "a.txt"]);
    const { stdout } = await run(cwd, update);
    expect(stdout).toMatch(/^Updated plan.mdx.\n {2}b.txt: .* rewritten\n$/);
    expect(await isProven(cwd)).toBe(true);
  });

  test("leaves out the plan's review file, secrets, and what the base has gained since", async () => {
    const cwd = await tempRepository({ "a.txt": words, "b.txt": words });
    git(cwd, ["checkout", "-b", "trunk"]);
    write(cwd, { "b.txt": "newer\n" });
    commit(cwd);
    git(cwd, ["checkout", "--detach", "base"]);
    write(cwd, {
      "plan.mdx": plan,
      "plan.review.json": "{}",
      ".env": "KEY=value\n",
      "a.txt": done["a.txt"],
    });
    const { text, stdout } = await run(cwd, ["draft", "--base", "trunk", "--update"]);
    expect(text).toBe(shifted("+"));
    expect(stdout).toMatch(/trunk has moved on.*\.env: left out/s);
  });

  test("keeps a comment from a block that it removes", async () => {
    const undone = codeDiff("a.txt", second, `{/* Ask first. */}\n\n${note(11)}`);
    const cwd = await repositoryWith(plan + undone, { "a.txt": words.replace("two", "2") });
    expect((await run(cwd, update)).text).toBe(`${plan}{/* Ask first. */}\n\nSo does this.\n\n`);
  });

  test("compares two folders", async () => {
    const cwd = await tempFolder({
      "plan.mdx": plan,
      "old/a.txt": words,
      "new/a.txt": done["a.txt"],
    });
    const { text } = await run(cwd, ["draft", "--baseline", "old", "--final", "new", "--update"]);
    expect(text).toBe(shifted("+"));
  });

  test("leaves the plan alone if the change has nothing to do with it", async () => {
    const cwd = await repositoryWith(plan, { "other.txt": "x\n" });
    const refusal = { code: 1, text: plan, stderr: expect.stringContaining("--base") };
    expect(await run(cwd, update)).toMatchObject(refusal);
    expect((await run(cwd, ["draft", "-o", "x.mdx", "--update"])).code).toBe(2);
  });
});
