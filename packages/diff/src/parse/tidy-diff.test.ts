import fc from "fast-check";
import { expect, test } from "vitest";
import { readDiff } from "./parse.ts";
import { readTidyDiff } from "./tidy-diff.ts";

const head = ["diff --git a/x b/x", "index 1..2 100644", "--- a/x", "+++ b/x"];
const hunks = [
  "@@ -1,2 +1,2 @@ f",
  " a",
  "-b",
  "+c",
  "@@ -9,0 +10 @@",
  "+",
  "@@ -12 +12,0 @@",
  "-d",
];
const toText = (lines) => `${lines.join("\n")}\n`;
const odd = fc.constantFrom(
  ...head,
  ...hunks,
  "",
  "x",
  " a\r",
  "-- ",
  "\\ No newline at end of file",
  "new file mode 100644",
  "deleted file mode 100644",
  "--- /dev/null",
  "GIT binary patch",
  "@@ -0,0 +0,0 @@",
  "@@ -0 +1,0 @@",
  "@@ -20,0 +9007199254740992 @@",
);

test("takes what git prints, up to the limit", () => {
  const text = toText([...head, ...hunks]);
  expect(readTidyDiff(text, 12)?.diff).toMatchObject({ added: 2, removed: 2 });
  expect(readTidyDiff(text, 11)).toBeUndefined();
});

test("agrees with the full reader on whatever it takes", () => {
  const edits = fc.array(fc.tuple(fc.nat(12), fc.nat(2), fc.array(odd, { maxLength: 2 })), {
    maxLength: 2,
  });
  const agrees = fc.property(edits, (splices) => {
    const lines = [...head, ...hunks];
    for (const [at, count, added] of splices) lines.splice(at, count, ...added);
    const file = readTidyDiff(toText(lines), 100);
    fc.pre(file !== undefined);
    // Only the full reader takes a text with a byte order mark.
    expect(readDiff(`\ufeff${toText(lines)}`)).toStrictEqual({ file, problems: [] });
  });
  fc.assert(agrees, { seed: 1, numRuns: 3000 });
});
