import { expect, test } from "vitest";
import { comparePatches } from "./compare-patches.ts";
import { renderFiles } from "./render-files.ts";

const move = (verb) =>
  `diff --git a/old.ts b/new.ts\nsimilarity index 100%\n${verb} from old.ts\n${verb} to new.ts\n`;
const edit = (from, to) => `diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n-${from}\n+${to}\n`;

test.each([
  ["a rename", "", move("rename"), { status: "renamed", oldPath: "old.ts" }, "old.ts"],
  ["a rename that is undone", move("rename"), "", { oldPath: "new.ts" }, "old.ts"],
  ["a copy", "", move("copy"), { status: "copied" }, "old.ts"],
  ["a copy that is undone", move("copy"), "", { status: "deleted" }, "new.ts"],
])("%s is a difference", async (_, earlier, later, diff, text) => {
  const { files } = comparePatches(earlier, later);
  expect(files).toMatchObject([{ diff }]);
  expect((await renderFiles(files))[0].html).toContain(text);
  expect(comparePatches(later, later).files).toEqual([]);
});

test("so is a change to an early patch of a series", () => {
  const [earlier, later] = ["one", "other"].map((text) => edit(text, 2) + edit(2, 3));
  expect(comparePatches(earlier, later)).toMatchObject({ rebased: ["a"], files: [{}, {}] });
});
