import { expect, test } from "vitest";
import { boxOf, chooseView, codeCell, planOpener, shownViews } from "./plan-page.ts";
import { annotation, cacheDiff, codeDiff, plan } from "./plans.ts";

const open = planOpener();

test("similar lines face each other, and each note follows its last line", async () => {
  const { page } = await open(plan(cacheDiff));
  expect(await page.locator(".pd-split *").count()).toBe(0);
  await chooseView(page, "Split");
  const rows = await page
    .locator(".pd-split tbody tr:not(.h)")
    .evaluateAll((all) =>
      all.map((row) =>
        [...row.querySelectorAll(":is(.L, .R):not(.c), .pd-range")]
          .map((cell) => cell.textContent || "none")
          .join(" | "),
      ),
    );
  expect(rows).toEqual([
    "12 | 12",
    "none | 13",
    "13 | 14",
    "14 | 15",
    "Lines 13-14",
    "15 | 16",
    "none | 17",
    "Lines 16-17 | Line 17",
    "16 | 18",
    "17 | 19",
    "18 | 20",
    "19 | 21",
  ]);
});

test("assistive technology meets one table and each note once, across both sides", async () => {
  const { page } = await open(plan(cacheDiff));
  await chooseView(page, "Split");
  expect(await page.getByRole("columnheader").allTextContents()).toEqual([
    "Old line",
    "Old code",
    "New line",
    "New code",
  ]);
  expect(await page.getByRole("note").count()).toBe(3);
  const table = await boxOf(page.getByRole("table"));
  expect((await boxOf(page.getByRole("note").first())).width).toBeCloseTo(table.width, 0);
});

test("the sides stay level and equally wide when one of them wraps", async () => {
  const { page } = await open(
    plan(codeDiff('file="a.txt"', ["-short", `+${"long ".repeat(90)}`, " after"])),
  );
  await chooseView(page, "Split");
  const left = await boxOf(codeCell(page, "after").first());
  const right = await boxOf(codeCell(page, "after").last());
  expect((await boxOf(codeCell(page, "long"))).height).toBeGreaterThan(3 * left.height);
  expect(right.top).toBe(left.top);
  expect(Math.abs(right.width - left.width)).toBeLessThanOrEqual(1);
});

test.each(["", "showLineNumbers"])(
  "the divider is straight past an empty side %s",
  async (flag) => {
    const lines = ["@@ -1,3 +1,3 @@", " a", "-b", " c", "+d"];
    const { page } = await open(plan(codeDiff(`file="a.txt" ${flag}`, lines)));
    await chooseView(page, "Split");
    const edges = await page
      .locator(".L:is(.c, .e)")
      .evaluateAll((cells) => cells.map((cell) => Math.round(cell.getBoundingClientRect().right)));
    expect(edges).toEqual(Array(4).fill(edges[0]));
  },
);

test("without room for two sides, the view is unified and the switch hidden", async () => {
  const { page } = await open(plan(cacheDiff));
  await chooseView(page, "Split");
  await page.setViewportSize({ width: 560, height: 800 });
  expect(await shownViews(page)).toEqual(["Unified"]);
  expect(await page.getByRole("button", { name: "Split" }).count()).toBe(0);
  await page.setViewportSize({ width: 1280, height: 800 });
  expect(await shownViews(page)).toEqual(["Split"]);
});

test("notes that end on one row come in authored order, each under its own side", async () => {
  const notes = [
    annotation('lines="1"', "First."),
    annotation('lines="1" side="old"', "Second."),
    annotation('lines="1"', "Third."),
  ];
  const { page } = await open(plan(codeDiff('file="a"', ["@@ -1 +1 @@", "-a", "+b"], ...notes)));
  await chooseView(page, "Split");
  const table = await boxOf(page.getByRole("table"));
  const placed = await page.locator(".pd-prose:visible").evaluateAll(
    (all, middle) =>
      all.map((text) => {
        const { left, right } = text.getBoundingClientRect();
        return `${text.textContent} ${left > middle ? "new" : right < middle ? "old" : "both"}`;
      }),
    table.left + table.width / 2,
  );
  expect(placed).toEqual(["First. new", "Second. old", "Third. new"]);
});

test.each([
  ["new", ["--- /dev/null", "+++ b/a", "@@ -0,0 +1 @@", "+only"]],
  ["deleted", ["--- a/a", "+++ /dev/null", "@@ -1 +0,0 @@", "-only"]],
])("a %s file uses the full width", async (_, lines) => {
  const { page } = await open(plan(codeDiff('file="a" showLineNumbers', lines)));
  await chooseView(page, "Split");
  expect(await shownViews(page)).toEqual(["Split"]);
  const { width } = await boxOf(page.getByRole("table"));
  expect((await boxOf(codeCell(page, "only"))).width).toBeGreaterThan(0.9 * width);
});
