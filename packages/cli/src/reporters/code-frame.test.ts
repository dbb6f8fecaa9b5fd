import { expect, test } from "vitest";
import { codeFrame } from "./code-frame.ts";

function frame(lines: string[], line: number, word: string) {
  const column = (lines[line - 1] ?? "").indexOf(word) + 1;
  return codeFrame(lines, {
    start: { line, column, offset: 0 },
    end: { line, column: column + word.length, offset: 0 },
  });
}

test("shows two lines on either side, by their own numbers", () => {
  expect(frame([..."abcdefghi", "x bad", ..."klm"], 10, "bad")?.split("\n")).toEqual([
    "   8 | h",
    "   9 | i",
    "> 10 | x bad",
    "     |   ^^^",
    "  11 | k",
    "  12 | l",
  ]);
});

test.each([
  ["\tbad", "    bad", 4],
  ["\u2028\u001bbad", "<U+2028><U+001B>bad", 16],
  ["日本語日本語bad", "日本語日本語bad", 12],
  ["e\u0301bad", "e\u0301bad", 1],
])("puts the carets under the word in %j", (line, shown, indent) => {
  expect(frame([line], 1, "bad")).toBe(`> 1 | ${shown}\n    | ${" ".repeat(indent)}^^^`);
});

test("cuts a long line down to the part that matters", () => {
  const [text = "", carets = ""] =
    frame([`${"x".repeat(1e6)}bad${"y".repeat(1e6)}`], 1, "bad")?.split("\n") ?? [];
  expect(text).toMatch(/^> 1 \| …x{40}bady{77}…$/);
  expect(carets.indexOf("^^^")).toBe(text.indexOf("bad"));
});

test("gives nothing for a place outside the text", () => {
  expect(frame([], 1, "")).toBeUndefined();
});
