import { expandContext, splitLines } from "@plandiff/diff";
import { expect, test } from "vitest";
import { renderChangedFile } from "./render-changed-file.tsx";

const patchOf = (word) => `diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -2 +2 @@\n-a\n+${word}\n`;

test.each([
  ["UTF-8", true, "é\ufffd", undefined, "é"],
  ["Latin-1", false, "é", "latin1", "a"],
  ["Latin-1 only in the added context", false, "b", undefined, "caf\ufffd"],
])("a diff in %s offers its patch: %s", (_, isOffered, word, encoding, firstLine) => {
  const around = { side: "new", lines: splitLines(`${firstLine}\n${word}\n`), starts: [1] };
  const file = { path: "f", patch: patchOf(word), encoding };
  const expand = (diff) => expandContext(diff, around, [[0, 2]]).diff;
  const html = renderChangedFile(file, "r", [], expand);
  expect(html.includes("diff --git")).toBe(isOffered);
});
