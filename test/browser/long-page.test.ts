import type { Locator, Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { axeViolations } from "./chromium.ts";
import { boxOf, chooseView, codeCell, planOpener, shownViews, views } from "./plan-page.ts";
import { annotation, codeDiff, filler, plan } from "./plans.ts";

const open = planOpener();
const openWithScreenReader = planOpener(["--force-renderer-accessibility"]);
const fileCount = 8;
const last = fileCount - 1;

/** A short hunk and a long one whose lines wrap. */
function diff(file: number): string {
  const added = Array.from(
    { length: 70 },
    (_, n) => `+file${file}line${n + 1}end ${"word ".repeat(n % 3 ? 1 : 40)}`,
  );
  return codeDiff(
    `file="f${file}.txt" showLineNumbers`,
    ["@@ -0,0 +1,70 @@", ...added, "@@ -30 +100 @@", "-before", "+after"],
    annotation('lines="69"', `Remark ${file}.`),
  );
}

const sections = Array.from({ length: fileCount }, (_, n) => `## Step ${n}\n\n${diff(n)}`);
const source = plan(...sections, filler);
const farText = `file${last}line68end`;

/** Waits until every diff has followed the switch, and for the frames that might still move it. */
async function settle(page: Page, view: string): Promise<void> {
  await expect.poll(() => shownViews(page)).toEqual(Array(fileCount).fill(view));
  await page.evaluate(async () => {
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  });
}

async function expectOnScreen(page: Page, view: string, element: Locator, from = 0, to = 780) {
  await settle(page, view);
  const { top } = await boxOf(element);
  expect(top).toBeGreaterThanOrEqual(from);
  expect(top).toBeLessThanOrEqual(to);
}

/** Scrolls until an edge of the element rests at `y`. */
async function scrollEdgeTo(page: Page, view: string, element: Locator, edge: string, y: number) {
  const distance = async () => (await boxOf(element))[edge] - y;
  while (Math.abs(await distance()) > 1) {
    await page.evaluate((by) => scrollBy(0, by), await distance());
    await settle(page, view);
  }
}

describe.each(views)("a long page in the %s view", (view) => {
  async function openInView(opener = open) {
    const opened = await opener(source, { viewport: { width: 1500, height: 800 } });
    await chooseView(opened.page, view);
    await settle(opened.page, view);
    return opened;
  }

  test("find-in-page reaches a far line, and finds it once", async () => {
    const { page } = await openInView();
    const find = () => page.evaluate((text) => window.find(text), farText);
    expect([await find(), await find()]).toEqual([true, false]);
    const found = await page.evaluate(() =>
      getSelection().anchorNode.parentElement.closest(".pd-split") ? "Split" : "Unified",
    );
    expect(found).toBe(view);
  });

  test("a text fragment, a permalink and a contents link land on their targets", async () => {
    const { page, server } = await openInView();
    await page.locator(".frame-sidebar").getByRole("link", { name: "Step 5" }).click();
    await expectOnScreen(page, view, page.getByRole("heading", { name: "Step 5" }), 0, 50);

    await page.goto(`${server.url}text#:~:text=${farText}`);
    await page.waitForFunction(() => scrollY > 0);
    await expectOnScreen(page, view, codeCell(page, farText));

    const id = await page.getByRole("figure").last().getAttribute("id");
    await page.goto(`${server.url}line#${id}-R68`);
    await expectOnScreen(page, view, codeCell(page, farText), 350, 450);
    const other = await page.getByRole("figure").nth(3).getAttribute("id");
    await page.goto(`${server.url}line#${other}-R1`);
    await expectOnScreen(page, view, codeCell(page, "file3line1end"), 350, 450);
  });

  test("a clicked header stays put while the diffs above it follow", async () => {
    const { page } = await openInView();
    const other = view === "Split" ? "Unified" : "Split";
    const button = page.getByRole("figure").nth(5).getByRole("button", { name: other });
    await scrollEdgeTo(page, view, page.getByRole("figure").nth(5), "top", 400);
    const { x, top } = await boxOf(button);
    await page.mouse.click(x + 10, top + 10);
    await expectOnScreen(page, other, button, top - 2, top + 2);
  });

  test("the header sticks, and the copy menu is not clipped by its figure", async () => {
    const { page } = await openInView();
    const figure = page.getByRole("figure").nth(4);
    await scrollEdgeTo(page, view, figure, "bottom", 60);
    await expectOnScreen(page, view, figure.locator("figcaption"), 0, 0);
    const copy = await boxOf(figure.getByRole("button", { name: "Copy" }));
    await page.mouse.click(copy.x + 10, copy.y + 10);
    const item = await boxOf(figure.getByRole("button", { name: "Copy path" }));
    expect(item.top).toBeGreaterThan((await boxOf(figure)).bottom);
    expect(
      await page.evaluate(({ x, y }) => document.elementFromPoint(x + 9, y + 9).textContent, item),
    ).toBe("Copy path");
  });

  test("assistive technology meets one table a diff, each line and each note once", async () => {
    const { page } = await openInView(openWithScreenReader);
    const session = await page.context().newCDPSession(page);
    const { nodes } = await session.send("Accessibility.getFullAXTree");
    const count = (role: string, name = /^/) =>
      nodes.filter(
        (node) => !node.ignored && node.role.value === role && name.test(node.name.value),
      ).length;
    expect({
      tables: count("table"),
      notes: count("note"),
      cells: count("cell", /file\d+line\d+end/),
    }).toEqual({ tables: fileCount, notes: fileCount, cells: 70 * fileCount });
  });

  test("axe finds nothing", async () => {
    const { page } = await open(plan(diff(0), diff(1)));
    await chooseView(page, view);
    expect(await axeViolations(page)).toEqual([]);
  });
});
