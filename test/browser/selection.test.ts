import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { boxOf, chooseView, clipboard, codeCell, planOpener } from "./plan-page.ts";
import { cacheDiff, codeDiff, plan } from "./plans.ts";

const open = planOpener();

/** Drags the mouse from the start of one element to the end of another, and copies. */
async function dragAndCopy(page: Page, from: Locator, to: Locator): Promise<string> {
  const [start, end] = [await boxOf(from), await boxOf(to)];
  await page.mouse.move(start.left + 1, start.top + start.height / 2);
  await page.mouse.down();
  await page.mouse.move(end.right - 6, end.top + end.height / 2, { steps: 4 });
  await page.mouse.up();
  await page.keyboard.press("ControlOrMeta+C");
  return clipboard(page);
}

const unifiedLines = [
  "    const entry = this.entries.get(key);",
  "    if (entry) return entry.value;",
  "    if (entry && !expired(entry, ttl)) return entry.value;",
  '    metrics.count("cache.miss");',
  "",
  "    return this.load(key);",
];

test.each([true, false])("a unified selection is code alone (scripts: %s)", async (scripts) => {
  const { page, server } = await open(plan(cacheDiff));
  if (!scripts) {
    const html = await (await fetch(server.url)).text();
    server.replace(html.replace(/<script.*?<\/script>/gs, ""));
    await page.reload();
  }
  const [from, to] = scripts
    ? ["this.entries.get", "this.load"]
    : ["if (entry) return", "cache.miss"];
  const copied = await dragAndCopy(page, codeCell(page, from), codeCell(page, to));
  expect(copied).toBe((scripts ? unifiedLines : unifiedLines.slice(1, 4)).join("\n"));
});

test.each([
  ["old", 0, [0, 1, 4, 5]],
  ["new", 1, [0, 2, 3, 4, 5]],
])("a split selection stays on the %s side", async (_, side, lines) => {
  const { page } = await open(plan(cacheDiff));
  await chooseView(page, "Split");
  const from = codeCell(page, "this.entries.get").nth(side);
  const copied = await dragAndCopy(page, from, codeCell(page, "this.load").last());
  // Over the other side, the browser takes the selection on to the end of the line.
  expect(copied.replace(/\n$/, "")).toBe(lines.map((line) => unifiedLines[line]).join("\n"));
});

test("part of one line copies as it is", async () => {
  const { page } = await open(plan(cacheDiff));
  await codeCell(page, "cache.miss").getByText("count").dblclick();
  await page.keyboard.press("ControlOrMeta+C");
  expect(await clipboard(page)).toBe("count");
});

test("hunk headers and remarks stay out, and hidden characters come along", async () => {
  const lines = [
    "@@ -1 +1 @@",
    "-one",
    "+o\fne",
    "@@ -9 +9 @@ section",
    "-two",
    "+2",
    "\\ No newline at end of file",
  ];
  const { page } = await open(plan(codeDiff('file="a.txt" showLineNumbers', lines)));
  const cells = page.locator("td.c");
  expect(await dragAndCopy(page, cells.first(), cells.last())).toBe("one\no\fne\ntwo\n2");
});

test("a selection that begins in a note takes the note's text", async () => {
  const { page } = await open(plan(cacheDiff));
  const from = page.getByText("The old limit was fixed.");
  const copied = await dragAndCopy(page, from, codeCell(page, "if (entry) return"));
  expect(copied.trim()).toBe("The old limit was fixed.");
});
