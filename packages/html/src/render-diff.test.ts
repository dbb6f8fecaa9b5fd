import { expect, test } from "vitest";
import { renderDiff } from "./public.ts";

const diff = "--- a/src/a.ts\n+++ b/src/a.ts\n@@ -7 +7 @@\n-let a = 1;\n+let a = 2;\n";
const idOf = (html: string) => /^<figure id="([^"]+)"/.exec(html)?.[1];

test("names the diff by its own path, unless `file` is given", async () => {
  expect(await renderDiff(diff)).toContain("a.ts");
  expect(await renderDiff(diff, { file: "other.py" })).toContain("other.py");
  expect(await renderDiff("-a\n+b")).toContain("untitled");
});

test("gives the same markup every time, and another id to another diff", async () => {
  const html = await renderDiff(diff);
  expect(await renderDiff(diff)).toBe(html);
  expect(idOf(html)).toMatch(/^[a-z][a-z\d]*-[a-z\d]+$/);
  expect(idOf(await renderDiff(diff.replace("2", "3")))).not.toBe(idOf(html));
  expect(idOf(await renderDiff(diff, { file: "b.ts" }))).not.toBe(idOf(html));
});

test("shows counts only when asked", async () => {
  expect(await renderDiff(diff)).not.toContain(">+1<");
  expect(await renderDiff(diff, { showLineCounts: true })).toContain(">+1<");
});

test("rejects a malformed diff with its problems", async () => {
  await expect(renderDiff("@@ -1,2 +1 @@\n-a\n+b")).rejects.toMatchObject({
    problems: [{ rule: "hunk-count" }],
  });
});

test("rejects line numbers for a diff that has no header", async () => {
  await expect(renderDiff("-a\n+b", { showLineNumbers: true })).rejects.toMatchObject({
    problems: [{ rule: "needs-hunk-header" }],
  });
});
