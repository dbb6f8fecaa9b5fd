import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli/run-cli.ts";
import { runInProcess } from "../../../test/cli/run-in-process.ts";
import {
  after,
  before,
  planFor,
  tempRepository,
  verify,
  write,
} from "../../../test/cli/verify-setup.ts";

const list = (...lines) =>
  `<FileChanges>\n\n\`\`\`files\n${lines.join("\n")}\n\`\`\`\n\n</FileChanges>\n`;
const letters = list("A new", "M a", "D old", "docs/");
const inProgress = "---\nstatus: in-progress\n---\n\n";
const [applied, pending] = [
  ["--expect", "applied"],
  ["--expect", "pending"],
];

test.each([
  ["before the work", letters, { a: "", old: "" }, [], "pending pending pending pending", 0],
  ["after it", letters, { a: "", new: "" }, [], "applied skipped applied skipped", 0],
  ["as expected", letters, { a: "", new: "" }, applied, "applied skipped applied skipped", 0],
  ["not done", letters, { a: "", old: "" }, applied, "pending skipped pending skipped", 1],
  ["done too soon", letters, { a: "", new: "" }, pending, "conflict pending conflict pending", 1],
  [
    "an A that is there",
    letters,
    { a: "", old: "", new: "" },
    [],
    "conflict pending pending pending",
    1,
  ],
  [
    "in progress",
    inProgress + letters,
    { a: "", old: "", new: "" },
    [],
    "applied skipped pending skipped",
    0,
  ],
  [
    "a pending diff",
    planFor("a") + list("A a", "D b"),
    { a: before },
    [],
    "pending conflict conflict",
    1,
  ],
  [
    "an applied diff",
    planFor("a") + list("M a", "D b"),
    { a: after },
    applied,
    "applied applied applied",
    0,
  ],
  ["an M that is not there", list("M b", "M c/*.ts"), {}, [], "conflict conflict", 1],
  ["a folder with no slash", list("docs"), { "docs/a": "" }, [], "conflict", 1],
])("verify: %s", async (_, plan, files, flags, states, code) => {
  const result = await verify(await tempFolder({ ...files, "p.mdx": plan }), ["p.mdx", ...flags]);
  expect([result.states.join(" "), result.code]).toEqual([states, code]);
  expect(result.report.results.at(-1).type).toBe("file");
});

test.each([[{}], [{ b: "" }]])(
  "in a series, a plan may list what the one before adds: %j",
  async (files) => {
    const plans = {
      "1.mdx": list("A a", "A b"),
      "2.mdx": list("M a", "M b"),
      "3.mdx": list("D a"),
    };
    const result = await verify(await tempFolder({ ...files, ...plans }), [
      "--in-order",
      ...Object.keys(plans),
    ]);
    expect([result.rules, result.code]).toEqual([[], 0]);
  },
);

async function update(plan, base, work, removed = []) {
  const cwd = await tempRepository(base);
  write(cwd, { ...work, "p.mdx": plan });
  for (const path of removed) rmSync(join(cwd, path));
  const run = async () => {
    const { code, stderr } = await runInProcess(["draft", "--update", "p.mdx"], { cwd });
    expect(code, stderr).toBe(0);
    return readFileSync(join(cwd, "p.mdx"), "utf8");
  };
  const updated = await run();
  expect(await run()).toBe(updated);
  return updated;
}

test("an update corrects the letters, and adds diffs only for files that are not listed", async () => {
  const plan = list("A a  # Why.", "M b", "M c", "A docs/*", "A e");
  const base = { a: "a\n", b: "b\n", c: "c\n", "docs/d": "d\n" };
  const updated = await update(plan, base, { a: "1\n", "docs/d": "4\n", e: "5\n", f: "6\n" }, [
    "b",
  ]);
  expect(updated).toContain(list("M a  # Why.", "D b", "c", "docs/*", "A e"));
  expect(updated.match(/file=".*?"/g)).toEqual(['file="f"']);
});

test.each([
  ["as shown", "1\n2\n3\nfour\n", ["-two", "+2"]],
  ["otherwise", "1\nII\n3\n", ["-two", "+II"]],
  ["not at all", "one\ntwo\nthree\nfour\n", []],
])("an update of a listed file keeps to its diff's lines, made %s", async (_, a, lines) => {
  const updated = await update(planFor("a") + list("M a"), { a: before }, { a });
  expect(updated.match(/^[-+]\w+$/gm) ?? []).toEqual(lines);
});

test("a list is a table in Markdown, and data in JSON", async () => {
  const cwd = await tempFolder({ "p.mdx": list("A a|b  # <b> and `c`", "docs/**") });
  const build = async (format) =>
    (await runInProcess(["build", "p.mdx", "--format", format, "-o", "-"], { cwd })).stdout;
  expect((await build("markdown")).replace(/ +/g, " ")).toContain(
    "| Add | `a\\|b` | &lt;b> and `c` |\n| May change | `docs/**` | |",
  );
  const entries = [
    { letter: "A", path: "a|b", note: "<b> and `c`", line: 4 },
    { path: "docs/**", line: 5 },
  ];
  expect(JSON.parse(await build("json")).lists).toEqual([{ line: 1, entries }]);
});
