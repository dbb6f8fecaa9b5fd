import { summarize } from "@plandiff/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seed } from "../../../../test/seed.ts";
import { formatMessages } from "./format-messages.ts";

function file(path, hunks, rest = {}) {
  const body = hunks.map(
    (lines, n) =>
      `@@ -${n * 100},0 +${n * 100 + 1},${lines.length} @@\n${lines.map((line) => `+${line}\n`).join("")}`,
  );
  const patch = `diff --git a/${path} b/${path}\nindex 1..2 100644\n--- a/${path}\n+++ b/${path}\n${body.join("")}`;
  return {
    path,
    status: "modified",
    added: hunks.flat().length,
    removed: 0,
    binary: false,
    patch,
    ...rest,
  };
}
const changeOf = (...files) => ({ files, summary: summarize(files) });
const rows = (count) => Array.from({ length: count }, (_, n) => `row ${n}`);
const format = (text, change, limit = 400, exclude = []) =>
  formatMessages({ text, change, limit, exclude });

test("the text, the separator, then the diff in a block", () => {
  const image = file("a.png", [], { binary: true, status: "added" });
  expect(
    format("\x1b[32m10%\r100%\x1b[0m\r\nDone.\n", changeOf(file("a.ts", [["x"]]), image)),
  ).toEqual([
    "100%\nDone.\n\n--- Changes ---\n```\ndiff --git a/a.ts b/a.ts\n@@ -0,0 +1,1 @@\n+x\nBinary file a.png added\n```",
  ]);
});

test("with no change there is only the text, and with no text nothing", () => {
  expect(format("Done.", changeOf())).toEqual(["Done."]);
  expect(format(" \n", undefined)).toEqual([]);
});

test("a large file does not hide the small ones after it", () => {
  const [message, more] = format(
    "Done.",
    changeOf(file("big", [rows(36)]), file("a", [["x"]]), file("b", [["y"]])),
  );
  expect(more).toBeUndefined();
  expect(message).toMatch(
    /\+x\n.*\+y\n```\n3 files changed, 38 insertions\(\+\)\n1 file left out$/s,
  );
});

test("a name that fits beside the text does not lose the code", () => {
  const change = changeOf(file("a.png", [], { binary: true }), file("a", [rows(20)]));
  expect(format("x".repeat(250), change)).toEqual([
    "x".repeat(250),
    expect.stringContaining("+row 19\n"),
  ]);
});

test.each([
  [[rows(10), rows(10), rows(30)], "+row 9\n```\nCut after 2 of 3 hunks\n1 file changed"],
  [[rows(90)], "lines of the first hunk\n1 file changed"],
  [[["x".repeat(900)]], "x…\n```\nCut within the first line\n"],
])("a file that fits no message is cut, and says so", (hunks, expected) => {
  expect(format("Done.", changeOf(file("a", hunks)))).toEqual([
    "Done.",
    expect.stringContaining(expected),
  ]);
});

test("a tripped guard is one line", () => {
  const { summary } = changeOf(file("a", [["x"]]));
  expect(format("Done.", { skipped: "too-large", summary })).toEqual([
    "Done.\n\n--- Changes ---\nThe diff was too large to send: 1 file changed, 1 insertion(+).",
  ]);
});

describe("content is withheld", () => {
  test.each([".env", "app/.env.local", "prod.env", "tls/a.PEM", ".ssh/id_ed25519", "dist/a.js"])(
    "from %s",
    (path) => {
      for (const each of [
        file(path, [["hunter2"]]),
        file("moved", [["hunter2"]], { oldPath: path }),
      ]) {
        const [message] = format("", changeOf(each), 400, ["dist/"]);
        expect(message).toContain(`${each.path} changed (`);
        expect(message).not.toContain("hunter2");
      }
    },
  );
  test("from any file that shows a private key", () => {
    const key = file("notes", [["-----BEGIN OPENSSH PRIVATE KEY-----", "hunter2"]]);
    expect(format("", changeOf(key))[0]).not.toContain("hunter2");
  });
  test.each([".env.example", "id_rsa.pub", "credentials/form.ts"])("but not from %s", (path) => {
    expect(format("", changeOf(file(path, [["hunter2"]])))[0]).toContain("hunter2");
  });
});

test("the guarantees hold for any text, limit and diff", () => {
  const pieces = [
    "word ",
    "word ",
    "`",
    "```",
    "````",
    "😀",
    "👩‍👩‍👧",
    "e\u0301",
    "\x1b[31m",
    "x".repeat(90),
  ];
  const run = (units, maxLength) =>
    fc.array(fc.constantFrom(...units), { maxLength, size: "max" }).map((parts) => parts.join(""));
  const hunk = fc.array(run(pieces, 4), { minLength: 1, maxLength: 12 });
  const files = fc
    .array(fc.array(hunk, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 6 })
    .map((all) => all.map((hunks, n) => file(`f${n}`, hunks)));
  const text = fc.oneof(run([...pieces, "\n"], 8), run([...pieces, "\n"], 300));
  const blockOf = (message) => /^--- Changes ---\n```\n(.*)```/ms.exec(message)?.[1] ?? "";
  const filesOf = (message) => blockOf(message).split(/(?<=\n)(?=diff --git)/);

  fc.assert(
    fc.property(text, files, fc.integer({ min: 50, max: 2000 }), (text, files, limit) => {
      const change = changeOf(...files);
      const messages = format(text, change, limit);
      expect(messages.length).toBeLessThanOrEqual(2);
      for (const message of messages) {
        expect(message.length).toBeLessThanOrEqual(limit);
        expect(message).not.toMatch(/\p{Cs}|\p{Cc}(?<!\n)|````/u);
        expect(message.replaceAll("👩‍👩‍👧", "")).not.toMatch(/[👩👧]/u);
        expect(message).not.toMatch(/(?<!\w)e(?:…|(?:\n```)?\n\[Response)/);
        expect(message.split("```").length % 2).toBe(1);
      }
      const [whole = ""] = format(text, undefined, 1e6);
      if (whole.length > limit) expect(messages[0]).toMatch(/\[Response truncated\]$/);
      else expect(messages[0].startsWith(whole)).toBe(true);

      const last = messages.at(-1);
      expect(last).toContain("--- Changes ---");
      expect(blockOf(last)).not.toContain("```");
      const all = filesOf(format("", change, 1e6)[0]);
      const wholeIn = (message) => filesOf(message).filter((each) => all.includes(each)).length;
      const shown = wholeIn(last);
      // No length of text loses the diff.
      expect(shown > 0).toBe(wholeIn(format("", change, limit)[0]) > 0);
      if (shown > 0) expect(filesOf(last).length).toBe(shown);
      if (shown === files.length || limit < 100) return;
      expect(last).toContain(change.summary.text);
      if (shown > 0) expect(last).toMatch(new RegExp(`\n${files.length - shown} files? left out$`));
      else expect(last).toMatch(blockOf(last) ? /\nCut (?:after|within) / : /left out$/);
    }),
    { seed, numRuns: 600 },
  );
});

test("a limit that holds no message is refused", () => {
  expect(() => format("a", undefined, 10)).toThrow(RangeError);
});
