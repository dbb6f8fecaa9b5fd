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

test("a Buffer is refused in plain words", async () => {
  await expect(renderDiff(Buffer.from("-a\n+b\n"))).rejects.toThrow(
    "Buffer, expected the diff as a string",
  );
});

test("a change of white space alone tells tabs from spaces", async () => {
  const html = await renderDiff("-\tgo(a);\n+    go(a + b);\n");
  expect(html).toContain('<del><span class="i">\t</span></del>');
  expect(html).toContain('<ins><span class="b">    </span></ins>');
  expect(html).toContain("<ins> + b</ins>");
});

test.each([
  ["new file mode 120000", "+b", "New symlink"],
  ["new file mode 160000", "+Subproject commit 9b0e4d1", "New submodule"],
  ["deleted file mode 120000", "-b", "Deleted symlink"],
  ["index 3f1c2aa..9b0e4d1 120000", "-b\n+c", "Changed symlink"],
  ["new file mode 100755", "+b", "New file"],
])("`%s` has its badge", async (header, lines, badge) => {
  expect(await renderDiff(`diff --git a/a b/a\n${header}\n${lines}\n`)).toContain(`>${badge}<`);
});
