import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileLabels, readPlan, sketchesOf } from "@plandiff/plan";
import { afterAll, describe, expect, test } from "vitest";
import { fixPlan, verifyPlan } from "./api.ts";
import { createLiveVerifier } from "./live-verifier.ts";
import { onlyPlan, verifyPlans } from "./verify-plans.ts";

const repo = mkdtempSync(join(tmpdir(), "plandiff-labels-"));
afterAll(() => rmSync(repo, { recursive: true }));
const files = {
  "src/a.js":
    "function load() {\n  // Read it once.\n  const text = read();\n  return parse(text);\n}\n",
  "src/b.js": "const tries = 1;\nsend(tries);\nlog();\nlog();\n",
};
for (const [name, text] of Object.entries(files)) {
  mkdirSync(dirname(join(repo, name)), { recursive: true });
  writeFileSync(join(repo, name), text);
}
const git = (...args) => execFileSync("git", args, { cwd: repo, stdio: "pipe" });
git("init");
git("add", ".");
git("-c", "user.name=plandiff", "-c", "user.email=", "commit", "-m", "Start");

const path = "plan.md";
const fence = (language, ...lines) => `\`\`\`${language}\n${lines.join("\n")}\n\`\`\``;
const doc = (...parts) => `${parts.join("\n\n")}\n`;
const pair = (before, after) => ["Before:", fence("js", before), "After:", fence("js", after)];
const read = (text) => readPlan(text, { path });
const rulesOf = async (text, options) =>
  (await verifyPlan(text, { repo, path, ...options })).problems.map(({ rule }) => rule);

/** Repairs a plan, and checks that a second run changes nothing. */
async function fix(source, options = { repo, path }) {
  const { text } = await fixPlan(source, options);
  expect((await fixPlan(text, options)).text).toBe(text);
  const { results } = await verifyPlan(text, options);
  const diffs = results
    .filter(({ type }) => type === "diff")
    .map((each) => `${each.file} ${each.state}`);
  return { text, diffs, list: /```files\r?\n(.*?)\r?\n```/s.exec(text)?.[1].split(/\r?\n/) };
}

describe("labels", () => {
  test.each([
    ["**File**: `src/a.js:2-4`", ["src/a.js"]],
    ["- [ ] **Step 1: Create `src/n.js`**", ["create src/n.js"]],
    ["### 2. Retries (`src/a.js`)", ["src/a.js"]],
    ["Modify: [a.js](src/a.js), `src/b.js`", ["modify src/a.js", "modify src/b.js"]],
    ["## Files to delete\n\n- `src/a.js` - unused", ["delete src/a.js"]],
    ["| File | Action |\n| - | - |\n| `src/n.js` | Create |", ["create src/n.js"]],
    ["Remove: `src/a.js:2-3`", ["src/a.js"]],
    ["It works like `src/a.js`.", []],
    ["Remove `src/a.js` from the index.", []],
    ["Update `user.name` first.", []],
    ["## References\n\nFile: `src/a.js`", []],
  ])("%j names %j", async (text, expected) => {
    const labels = fileLabels(await read(text));
    expect(labels.map(({ verb, path }) => (verb ? `${verb} ${path}` : path))).toEqual(expected);
  });

  test("a sketch has a file only while its label holds", async () => {
    const code = fence("js", "x();");
    const text = doc(
      "## A",
      "File: `src/a.js`",
      code,
      fence("sh", "ls"),
      "## B",
      code,
      fence("3:4:src/b.js", "x"),
    );
    const paths = sketchesOf(await read(text)).map((sketch) => sketch.path);
    expect(paths).toEqual(["src/a.js", undefined, undefined, "src/b.js"]);
  });
});

describe("the list", () => {
  const labels =
    "- Create: `src/n.js`\n- Create: `src/a.js`\n- Modify: `src/b.js`\n- Modify: `lib/a.js`";

  test.each(["\n", "\r\n"])(
    "has the letters that the code agrees with, with %j",
    async (ending) => {
      const source = `# Plan\n\n${labels}`.replaceAll("\n", ending);
      const { text, list } = await fix(source);
      expect(list).toEqual(["A src/n.js", "src/a.js", "M src/b.js"]);
      expect(text.replace(/```files.*```\s+/s, "")).toBe(source);
      const { problems } = await verifyPlan(text, { repo, path });
      expect(problems).toMatchObject([
        { rule: "unknown-file", hint: expect.stringContaining("src/a.js") },
      ]);
    },
  );

  test("leaves out a new file whose path starts outside the root or below it", async () => {
    const source = "- Create: `app/src/n.js`\n- Modify: `app/src/a.js`\n- Create: `m.js`\n";
    expect(await rulesOf(source)).toEqual(["unknown-file", "unknown-file", "unknown-file"]);
  });

  test("has a file with diffs only if some of its change is a sketch", async () => {
    const parts = ["File: `src/b.js`", ...pair("const tries = 1;", "const tries = 3;")];
    expect((await fix(doc(...parts))).list).toBeUndefined();
    expect((await fix(doc(...parts, "Then add:", fence("js", "wait();")))).list).toEqual([
      "src/b.js",
    ]);
  });

  test("is not asked of the hook, the editor, a page of docs or finished work", async () => {
    const plan = await read(labels);
    expect(await rulesOf(labels)).toEqual(["unlisted-file", "unknown-file"]);
    expect(onlyPlan(await verifyPlans([{ plan }], { repo })).problems).toEqual([]);
    expect((await createLiveVerifier(repo).verify(plan)).problems).toEqual([]);
    expect(await rulesOf(labels, { path: "page.mdx" })).toEqual([]);
    expect(await rulesOf(`---\nstatus: completed\n---\n\n${labels}`)).toEqual([]);
  });
});

describe("diffs", () => {
  const search = [
    "<<<<<<< SEARCH",
    "const tries = 1;",
    "=======",
    "const tries = 3;",
    ">>>>>>> REPLACE",
  ];
  const change = ["-const tries = 1;", "+const tries = 3;"];

  test.each([
    ["a pair", doc("File: `src/b.js`", ...pair("const tries = 1;", "const tries = 3;"))],
    [
      "a pair in a list item",
      `- ${doc("File: `src/b.js`", ...pair("const tries = 1;", "const tries = 3;")).replace(/\n(?=.)/g, "\n  ")}`,
    ],
    [
      "comments",
      doc(
        "File: `src/b.js`",
        fence("js", "// Before", "const tries = 1;", "// After", "const tries = 3;"),
      ),
    ],
    ["SEARCH and REPLACE", doc("src/b.js", fence("js", ...search))],
    ["SEARCH and REPLACE in a diff fence", doc(fence("diff", "src/b.js", ...search))],
    ["a labelled diff", doc("File: `src/b.js`", fence("diff", ...change))],
    [
      "an envelope",
      doc(
        fence(
          "diff",
          "*** Begin Patch",
          "*** Update File: src/b.js",
          "@@",
          ...change,
          "*** End Patch",
        ),
      ),
    ],
  ])("%s becomes one", async (_, source) => {
    const { text, diffs, list } = await fix(source);
    expect({ diffs, list }).toEqual({ diffs: ["src/b.js pending"], list: undefined });
    expect(text).toMatch(/-const tries = 1;\n *\+const tries = 3;\n/);
  });

  test("an envelope adds, deletes and moves files", async () => {
    const body = [
      "*** Add File: n.js",
      "+one",
      "*** Delete File: src/a.js",
      "*** Update File: src/b.js",
      "*** Move to: src/c.js",
      "@@",
      ...change,
    ];
    const { diffs } = await fix(doc(fence("", "*** Begin Patch", ...body, "*** End Patch")));
    expect(diffs).toEqual(["n.js pending", "src/a.js pending", "src/c.js pending"]);
  });

  test.each([
    ["is there twice", "src/b.js", "log();", "trace();"],
    ["leaves code out", "src/b.js", "const tries = 1;", "const tries = 3;\n// ... existing code"],
    [
      "shows more after than before",
      "src/a.js",
      "function load() {",
      "function load(a) {\n  go(a);\n}",
    ],
    ["repeats the next line", "src/b.js", "const tries = 1;", "const tries = 3;\nsend(tries);"],
    ["has been made", "src/b.js", "const tries = 0;", "const tries = 1;"],
  ])("a pair that %s stays a sketch", async (_, file, before, after) => {
    const { text, diffs } = await fix(doc(`File: \`${file}\``, ...pair(before, after)));
    expect(diffs).toEqual([]);
    expect(await rulesOf(text)).toEqual([]);
  });

  test("context may leave out a comment, except where lines are only added", async () => {
    const diff = (...lines) => doc(fence('diff file="src/a.js"', " function load() {", ...lines));
    const replaced = await fix(diff("-  const text = read();", "+  const text = get();"));
    expect(replaced.diffs).toEqual(["src/a.js pending"]);
    expect(replaced.text).toContain("\n   // Read it once.\n-");
    expect((await fix(diff("+  go();", "   const text = read();"))).diffs).toEqual([
      "src/a.js conflict",
    ]);
  });

  const added = (name, ...lines) => `\`\`\`diff\n--- /dev/null\n+++ b/${name}\n${lines.join("\n")}`;

  test("each closing fence with a stray + is one error, and is repaired", async () => {
    const source = doc(added("x", "+x", "+```"), "---", "Next.", added("y", "+y", "+```"), "Done.");
    const { problems } = await read(source);
    expect(problems.map(({ place }) => place.start.line)).toEqual([5, 15]);
    expect((await fix(source)).diffs).toEqual(["x pending", "y pending"]);
  });

  test("a stray + is found in MDX, and a fence that a diff adds is none", async () => {
    const mdx = doc('<CodeDiff file="x">', added("x", "+x", "+```"), "</CodeDiff>");
    expect((await fix(mdx, { repo })).diffs).toEqual(["x pending"]);
    expect((await read(doc(added("x.md", "+```", "+x", "+```", "```"), "Done."))).problems).toEqual(
      [],
    );
  });
});
