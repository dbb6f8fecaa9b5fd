import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { fixPlan, verifyPlan } from "@plandiff/api";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startEditor } from "./lsp-client.ts";
import { runCli, tempFolder } from "./run-cli.ts";

const code = "one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\n";
const fence = (body, info = "") => `\`\`\`diff${info}\n${body}\n\`\`\`\n`;
const diff = (body, file = "src/a.ts") =>
  `<CodeDiff file="${file}">\n\n${fence(body)}\n</CodeDiff>\n\n`;
const hunk = "@@ -2,3 +2,3 @@\n two\n-three\n+THREE\n four";
const miscounted = hunk.replace("-2,3", "-2,9");
const rulesOf = (found) => found.map((each) => each.code);
const editsOf = (action) => action.edit.documentChanges[0].edits;

async function repository(files = {}) {
  const repo = await tempFolder({ "src/a.ts": code, ...files });
  const git = (...args) => execFileSync("git", args, { cwd: repo });
  git("init", "-q");
  git("add", ".");
  git("-c", "user.name=Dev", "-c", "user.email=dev@example.com", "commit", "-qm", "Start");
  return repo;
}

let editor: Awaited<ReturnType<typeof startEditor>>;
beforeAll(async () => {
  editor = await startEditor();
});
afterAll(() => editor.stop());

async function open(text, name = "plans/plan.mdx", files = {}) {
  const repo = await repository(files);
  const plan = editor.open(repo, name, text);
  onTestFinished(() => plan.close());
  return { repo, ...plan };
}

describe("diagnostics", () => {
  test("are those of verify for every rule's bad example, and fix-all is verify --fix", async () => {
    const fixtures = fileURLToPath(new URL("../../fixtures", import.meta.url));
    const repo = await tempFolder();
    await cp(join(fixtures, "queue"), repo, { recursive: true });
    const own = await startEditor({ args: ["--repo", repo, `--clientProcessId=${process.pid}`] });
    onTestFinished(own.stop);
    let compared = 0;
    for (const rule of readdirSync(join(fixtures, "rules"))) {
      const folder = join(fixtures, "rules", rule);
      const name = readdirSync(folder).find((each) => each.startsWith("bad.md"));
      const text = name && readFileSync(join(folder, name), "utf8");
      if (!text?.includes("<Code")) continue;
      const plan = own.open(folder, name, text);
      const { problems } = await verifyPlan(text, { repo, path: name });
      const found = await plan.diagnostics();
      expect(
        found.map(({ code, range }) => [code, range.start.line + 1, range.start.character + 1]),
        rule,
      ).toEqual(problems.map(({ rule, place }) => [rule, place.start.line, place.start.column]));

      const quickFixes = await plan.actions({ only: ["quickfix"] });
      const repairable = problems.filter(({ edits }) => edits?.length).map(({ rule }) => rule);
      expect(rulesOf(quickFixes.flatMap((fix) => fix.diagnostics)), rule).toEqual(
        expect.arrayContaining(repairable),
      );
      const [all] = await plan.actions({ only: ["source.fixAll"] });
      if (all) plan.apply(editsOf(all));
      expect(plan.document.getText(), rule).toBe((await fixPlan(text, { repo, path: name })).text);
      await plan.close();
      compared++;
    }
    expect(compared).toBeGreaterThan(35);
  });

  test("follow the typing, and are cleared when the plan is closed", async () => {
    const plan = await open(diff(hunk));
    expect(await plan.diagnostics()).toEqual([]);
    plan.replace("-three", "-tree");
    expect(await plan.diagnostics()).toMatchObject([
      { code: "conflict", severity: 1, source: "plandiff", range: { start: { line: 5 } } },
    ]);
    await plan.close();
    expect(await plan.diagnostics()).toEqual([]);
  });

  test("follow the code on disk, with no word from the editor", async () => {
    const plan = await open(diff(hunk));
    const file = join(plan.repo, "src/a.ts");
    const latest = () => plan.history().at(-1).diagnostics;
    expect(await plan.states()).toMatchObject([{ label: "Pending" }]);
    const refreshes = editor.refreshes();

    await writeFile(file, code.replace("three", "other"));
    await expect.poll(() => latest()[0]?.message).toContain("was pending at commit");
    expect(editor.refreshes()).toBeGreaterThan(refreshes);
    await writeFile(file, code.replace("three", "THREE"));
    await expect.poll(latest).toEqual([]);
    expect(await plan.states()).toMatchObject([{ label: "Applied" }]);
    await rm(join(plan.repo, "src"), { recursive: true });
    await expect.poll(() => rulesOf(latest())).toEqual(["conflict"]);
  });

  test("say so when the code cannot be read, and recover", async () => {
    const plan = await open(diff(hunk, "pipe") + diff(miscounted));
    execFileSync("mkfifo", [join(plan.repo, "pipe")]);
    plan.replace("THREE", "3");
    const [first, second] = await plan.diagnostics();
    expect(first.message).toMatch(/^This plan was not compared with the code: cannot read pipe/);
    expect(second.code).toBe("hunk-count");
    await rm(join(plan.repo, "pipe"));
    await writeFile(join(plan.repo, "pipe"), code);
    await expect.poll(() => rulesOf(plan.history().at(-1).diagnostics)).toEqual(["hunk-count"]);
  });

  test("of an old version never follow a newer one", async () => {
    const plan = await open(diff(hunk));
    for (let round = 0; round < 10; round++) {
      // A new file needs git, so this version takes far longer than the next.
      plan.replace("src/a.ts", `src/${round}.ts`);
      await new Promise((resolve) => setTimeout(resolve, round * 3));
      plan.replace(`src/${round}.ts`, "src/a.ts");
      expect(await plan.diagnostics()).toEqual([]);
    }
    const versions = plan.history().map(({ version }) => version);
    expect(versions).toEqual(versions.toSorted((a, b) => a - b));
    expect(versions.at(-1)).toBe(21);
    for (const { version, diagnostics } of plan.history()) {
      expect(rulesOf(diagnostics)).toEqual(version % 2 ? [] : ["conflict"]);
    }
  });

  test("cost a keystroke no git process, even in a conflict", async () => {
    const repo = await repository();
    const bin = await tempFolder();
    const trace = join(bin, "calls");
    const git = `#!/bin/sh\necho "$@" >> "${trace}"\nPATH="${process.env.PATH}" exec git "$@"\n`;
    await writeFile(join(bin, "git"), git, { mode: 0o755 });
    const own = await startEditor({ env: { PATH: bin + delimiter + process.env.PATH } });
    onTestFinished(own.stop);
    // A file is read once more when its time stamp has become old enough to trust.
    await new Promise((resolve) => setTimeout(resolve, 2100));
    const plan = own.open(repo, "plan.mdx", diff(hunk));
    await plan.diagnostics();
    const before = await readFile(trace, "utf8");
    expect(before).toContain("check-attr");
    plan.replace("-three", "-tree");
    expect(rulesOf(await plan.diagnostics())).toEqual(["conflict"]);
    await plan.actions({ triggerKind: 2 });
    expect(await readFile(trace, "utf8")).toBe(before);
  });

  test.each([
    ["page.mdx", "# A page {\n\n<Tabs>\n"],
    ["README.md", `Use \`<CodeDiff>\`.\n\n${fence(miscounted)}`],
    ["plan.txt", diff(miscounted)],
  ])("are never sent for %s, which is no plan", async (name, text) => {
    const page = await open(text, name);
    expect(await page.states()).toBeNull();
    expect(await page.actions()).toBeNull();
    expect(page.history()).toEqual([]);
  });

  test("come and go as a Markdown file becomes a plan and stops being one", async () => {
    const page = await open(fence(miscounted), "plan.md");
    page.replace("diff", 'diff file="src/a.ts"');
    expect(rulesOf(await page.diagnostics())).toEqual(["hunk-count"]);
    page.replace(' file="src/a.ts"', "");
    expect(await page.diagnostics()).toEqual([]);
  });

  test("of a plan outside git are about the workspace's code", async () => {
    const own = await startEditor({ workspace: await repository() });
    onTestFinished(own.stop);
    const plan = own.open(await tempFolder(), "plan.mdx", diff(hunk));
    expect(await plan.states()).toMatchObject([{ label: "Pending" }]);
  });
});

describe("fixes", () => {
  test.each([
    ["LF", (text) => text],
    ["CRLF and a byte order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ])("repair a plan with %s, one by one or all at once", async (_, saved) => {
    const prose = "# Größe 🎉\n\n";
    const later = "@@ -6,3 +6,3 @@\n six\n-seven\n+SEVEN\n eight";
    const plan = await open(
      saved(prose + diff(miscounted) + diff(later.replace(/@@.*/, "@@ ... @@"))),
    );
    const at = plan.after("@@ -2");
    const [fix, ...others] = await plan.actions({ triggerKind: 2 }, { start: at, end: at });
    expect(others).toEqual([]);
    expect(fix.title).toMatch(/^Fix hunk-count: /);
    expect(fix.edit.documentChanges[0].textDocument.version).toBe(1);
    plan.apply(editsOf(fix));
    expect(rulesOf(await plan.diagnostics())).toEqual(["hunk-header"]);

    const [all] = await plan.actions({ only: ["source"] });
    expect(editsOf(all)).toHaveLength(1);
    plan.apply(editsOf(all));
    expect(plan.document.getText()).toBe(saved(prose + diff(hunk) + diff(later)));
    expect(await plan.actions()).toEqual([]);
  });

  test("include the header of a diff that has none, which is no problem", async () => {
    const plan = await open(diff(hunk.replace(/@@.*\n/, "")));
    expect(await plan.diagnostics()).toEqual([]);
    plan.apply(editsOf((await plan.actions({ only: ["quickfix"] }))[0]));
    expect(plan.document.getText()).toBe(diff(hunk));
  });
});

test("each block's state follows its opening tag", async () => {
  const snippet = '<CodeSnippet file="src/a.ts">\n\n```ts\none\n```\n\n</CodeSnippet>\n';
  const plan = await open(
    diff(hunk) + diff(hunk, "b.ts") + diff(hunk, "c.png") + snippet,
    "p.mdx",
    {
      "c.png": "\0",
    },
  );
  expect((await plan.states()).map(({ label, position }) => [label, position])).toEqual([
    ["Pending", plan.after('a.ts">')],
    ["Conflict", plan.after('b.ts">')],
    ["Skipped: `c.png` is a binary file", plan.after('c.png">')],
    ["Matches", plan.after('<CodeSnippet file="src/a.ts">')],
  ]);
});

test("hovering over a problem gives its rule's text", async () => {
  const plan = await open(diff(miscounted));
  const [{ range }] = await plan.diagnostics();
  const about = await readFile(
    new URL("../../fixtures/rules/hunk-count/about.md", import.meta.url),
  );
  const { contents } = await plan.request("hover", { position: range.start });
  expect(contents.value).toContain(about.toString().split("\n")[0]);
  expect(await plan.request("hover", { position: plan.after("+THR") })).toBeNull();
});

describe("a jump to the code", () => {
  const grow = diff("@@ -1,2 +1,4 @@\n one\n+1a\n+1b\n two");
  const later = diff("@@ -8,3 +8,3 @@\n six\n-seven\n+SEVEN\n eight");
  const done = code.replace("one\n", "one\n1a\n1b\n").replace("seven", "SEVEN");
  const snippet = '<CodeSnippet file="src/a.ts">\n\n```ts\nfour\nfive\n```\n\n</CodeSnippet>\n';

  test.each([
    ["a removed line, below another pending diff", grow + later, code, "-seven", 7],
    ["a line that is not added yet", grow + later, code, "+SEVEN", 7],
    ["an unchanged line", grow + later, code, " eight", 8],
    ["an applied line", grow + later, done, "+1b", 3],
    ["a line that is already removed", grow + later, done, "-seven", 9],
    ["a diff that has moved", diff(hunk), `a\nb\n${code}`, "-three", 5],
    ["an opening tag", diff(hunk), code, "<CodeD", 2],
    ["a conflict", diff(hunk.replace("-three", "-tree")), code, "-tree", 3],
    ["a snippet", snippet, code, "five", 5],
  ])("leads from %s", async (_, text, file, from, line) => {
    const plan = await open(text, "plan.mdx", { "src/a.ts": file });
    expect(await plan.request("definition", { position: plan.after(from) })).toMatchObject({
      uri: pathToFileURL(join(plan.repo, "src/a.ts")).href,
      range: { start: { line: line - 1 } },
    });
  });

  test("leads from an entry of a list to its file", async () => {
    const plan = await open("```files\nM src/a.ts\n```\n", "plan.md");
    expect(await plan.request("definition", { position: plan.after("M sr") })).toMatchObject({
      uri: pathToFileURL(join(plan.repo, "src/a.ts")).href,
    });
  });

  test("leads nowhere from prose, or for a file that does not exist", async () => {
    const plan = await open(`Prose.\n\n${diff(hunk, "gone.ts")}`);
    for (const from of ["Pro", "-three"]) {
      expect(await plan.request("definition", { position: plan.after(from) })).toBeNull();
    }
  });
});

describe("completion", () => {
  async function complete(marked, name = "plan.mdx") {
    const plan = await open(marked.replace("|", ""), name);
    const position = plan.document.positionAt(marked.indexOf("|"));
    return { plan, items: await plan.request("completion", { position }) };
  }

  test.each([
    ["<CodeDiff |", ["file", "showLineNumbers", "showLineCounts"]],
    ['<CodeDiff file="a b"\n  sh| showLineCounts>', ["showLineNumbers"]],
    ["<CodeSnippet showLineNumbers |>", ["file", "startLine"]],
    ['<Annotation lines="1" |', ["side", "on", "through"]],
    ['<Annotation side="|">', ["old", "new"]],
    ['<CodeDiff file="|">', ["src/"]],
    ["<CodeSnippet file='src/|", ["a.ts"]],
    ["<FileChanges>\n\n```files\nM src/|\n```\n\n</FileChanges>", ["a.ts"]],
    ["<FileChanges>\n\n```files\nsrc/ # src/|\n```\n\n</FileChanges>", []],
    ['<CodeDiff file="../|', []],
    ['<CodeDiff file="none/|', []],
    ['<CodeDiff file="a"> and |', []],
    [`${diff(hunk)}<Tabs |`, []],
    [diff("+<CodeDiff |"), []],
  ])("of %j", async (marked, labels) => {
    expect((await complete(marked)).items.map(({ label }) => label)).toEqual(labels);
  });

  test.each([
    ["<CodeDiff fi|>", "plan.mdx", '<CodeDiff file="$1">'],
    ['<CodeDiff fi|l="a">', "plan.mdx", '<CodeDiff file="a">'],
    ['<CodeDiff file="src/a|.js">', "plan.mdx", '<CodeDiff file="src/a.ts">'],
    [fence(hunk, ' file="src/|"'), "plan.md", fence(hunk, ' file="src/a.ts"')],
  ])("rewrites %j", async (marked, name, result) => {
    const { plan, items } = await complete(marked, name);
    plan.apply([items[0].textEdit]);
    expect(plan.document.getText()).toBe(result);
  });

  test("is answered although the user has typed on", async () => {
    const plan = await open(diff(hunk, "src/"));
    const items = plan.request("completion", { position: plan.after("src/") });
    plan.replace("src/", "src/a");
    expect(await items).toMatchObject([{ label: "a.ts" }]);
  });
});

test("without --stdio it is a usage error, and does not wait for input", async () => {
  const { code, stderr } = await runCli(["lsp"]);
  expect(code).toBe(2);
  expect(stderr).toContain("--stdio");
});

describe("a client that declares little", () => {
  async function openIn(capabilities, text) {
    const plain = await startEditor({ capabilities });
    onTestFinished(() => plain.stop());
    return { offers: plain.offers, ...plain.open(await repository(), "plan.mdx", text) };
  }

  test("gets no version, link, Markdown, action, snippet or later kind of completion", async () => {
    const plan = await openIn({}, diff(miscounted));
    const [found] = await plan.diagnostics();
    expect(Object.keys(found).sort()).toEqual(["code", "message", "range", "severity", "source"]);
    expect(Object.keys(plan.history().at(-1))).toEqual(["uri", "diagnostics"]);
    expect((await plan.request("hover", { position: found.range.start })).contents).toEqual({
      kind: "plaintext",
      value: expect.stringMatching(/^hunk-count\n.*\nGood example:\n/s),
    });
    expect([plan.offers.codeActionProvider, await plan.actions()]).toEqual([false, []]);

    const complete = (part) => plan.request("completion", { position: plan.after(part) });
    const kinds = async (part) => (await complete(part)).map(({ label, kind }) => [label, kind]);
    expect(await kinds('file="')).toEqual([["src/", undefined]]);
    expect(await kinds('file="src/')).toEqual([["a.ts", 17]]);
    plan.replace('file="src/a.ts"', "");
    const file = (await complete("<CodeDiff ")).find(({ label }) => label === "file");
    expect([file.insertTextFormat, file.textEdit.newText]).toEqual([undefined, "file"]);
  });

  test("gets edits with no version if it takes actions and no more", async () => {
    const codeAction = { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } };
    const plan = await openIn({ textDocument: { codeAction } }, diff(miscounted));
    const actions = await plan.actions();
    expect(actions.map(({ edit }) => Object.keys(edit))).toEqual([["changes"], ["changes"]]);
    expect(JSON.stringify(actions)).not.toMatch(/isPreferred|codeDescription/);
    plan.apply(actions[0].edit.changes[plan.document.uri]);
    expect(plan.document.getText()).toBe(diff(hunk));
  });
});
