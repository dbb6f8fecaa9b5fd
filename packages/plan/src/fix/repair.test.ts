import { createProblem } from "@plandiff/core";
import { expect, test } from "vitest";
import { repair } from "./repair.ts";

async function fixSource(first: string, find) {
  const inspect = async (source) => ({ source, problems: await find(source) });
  const { result, fixes } = await repair(await inspect(first), inspect);
  return { text: result.source, fixed: fixes, problems: result.problems };
}

function problem(...edits: [start: number, end: number, text: string][]) {
  const start = { line: 0, column: 0, offset: edits[0]?.[0] ?? 0 };
  return createProblem(
    {
      rule: "diff-line",
      message: "Found",
      edits: edits.map(([start, end, text]) => ({ start, end, text })),
    },
    { start, end: start },
  );
}

const once = (source: string, ...problems) =>
  fixSource(source, (text) => (text === source ? problems : []));

test("makes edits in any order, and tells what it changed", async () => {
  const { text, fixed } = await once(
    "a\nb\nc",
    problem([4, 5, "C"]),
    problem([2, 3, ""], [0, 0, "x\ny\n"]),
  );
  expect(text).toBe("x\ny\na\n\nC");
  expect(fixed).toMatchObject([
    {
      line: 4,
      column: 1,
      changes: [
        { from: "", to: "x\ny\n" },
        { from: "b", to: "" },
      ],
    },
    { line: 5, column: 1, changes: [{ from: "c", to: "C" }] },
  ]);
});

test.each([
  ["overlaps another", [1, 3, "-"]],
  ["inserts where another starts", [0, 0, "-"]],
])("makes no edit of a repair that %s", async (_name, edit) => {
  const { text, fixed } = await once("abcdef", problem([0, 2, "X"]), problem([5, 6, "-"], edit));
  expect(text).toBe("Xcdef");
  expect(fixed).toHaveLength(1);
});

test("goes on while one repair uncovers the next, and keeps the earlier places right", async () => {
  const left = problem();
  const rounds = { "a\nb": [problem([2, 3, "B"])], "a\nB": [problem([0, 0, "\n"])] };
  expect(await fixSource("a\nb", async (text) => rounds[text] ?? [left])).toMatchObject({
    text: "\na\nB",
    fixed: [{ line: 1 }, { line: 3 }],
    problems: [left],
  });
});

test("stops when two repairs undo each other", async () => {
  const flip = (text: string) => [problem([0, 1, text === "a" ? "b" : "a"])];
  expect(await fixSource("a", flip)).toMatchObject({ text: "a", fixed: [] });
});

test("does not count an edit that changes nothing", async () => {
  const { fixed } = await once("a b", problem([0, 1, "a"]), problem([2, 3, "c"]));
  expect(fixed).toMatchObject([{ column: 3 }]);
});
