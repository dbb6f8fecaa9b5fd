import { expect, test } from "vitest";
import { axeViolations } from "./chromium.ts";
import { boxOf, chooseView, planOpener, shownViews, styleOf, views } from "./plan-page.ts";
import { annotation, cacheDiff, codeDiff, plan, samplePlan, snippet } from "./plans.ts";

const open = planOpener();

test("at 320 px nothing scrolls sideways or is cut off", async () => {
  const long = "x".repeat(300);
  const line = 9007199254740990;
  const wide = codeDiff(
    `file="${"folder/".repeat(12)}${long}.ts" showLineNumbers showLineCounts`,
    [
      `@@ -${line} +${line} @@ ${long}`,
      `-${long}`,
      `+${long}${" ".repeat(80)}`,
      "\\ No newline at end of file",
    ],
    annotation(`lines="${line}"`, `\`${long}\`\n\n\`\`\`\n${long}\n\`\`\``),
  );
  const { page } = await open(plan(cacheDiff, wide, snippet), {
    viewport: { width: 320, height: 640 },
  });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  const overflowing = await page
    .locator(".plandiff :is(table, figcaption, td, pre)")
    .evaluateAll((all) =>
      all.filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => node.outerHTML),
    );
  expect(overflowing).toEqual([]);
});

test.each([7, 12345, 1234567])("the gutter holds line %i on one row", async (line) => {
  const { page } = await open(
    plan(codeDiff('file="a" showLineNumbers', [`@@ -${line} +${line} @@`, "-a", "+b"])),
  );
  const cell = page.locator("td:nth-last-child(2)").last();
  const lineHeight = Number.parseFloat(await styleOf(cell, "line-height"));
  expect((await boxOf(cell)).height).toBeLessThan(1.5 * lineHeight);
});

test("a host's table and prose styles change nothing", async () => {
  const { page } = await open(samplePlan, { bypassCSP: true });
  const figure = page.getByRole("figure").first();
  await page.evaluate(() => document.body.classList.add("markdown", "docs"));
  const look = () =>
    figure.locator(":visible").evaluateAll((all) =>
      all.map((node) => {
        const { width, height, color, background, border, textDecoration } = getComputedStyle(node);
        return [node.tagName, width, height, color, background, border, textDecoration].join(" ");
      }),
    );
  const before = await look();
  await page.addStyleTag({
    content: `
      .markdown.docs table { display: block; width: max-content; margin: 1em 0; border-collapse: collapse }
      .markdown.docs table tr:nth-child(2n), .markdown.docs thead { background: pink; border-top: 1px solid }
      .markdown.docs table :is(th, td) { padding: 12px; border: 1px solid; vertical-align: middle }
      .markdown.docs :is(p, ul, li, figcaption) { margin: 2em 0; list-style: none }
      .markdown.docs :is(a, code, ins, del, button) { color: red; text-decoration: overline }`,
  });
  expect(await look()).toEqual(before);
});

test("print gives the whole unified diff, light and with no controls", async () => {
  const { page } = await open(samplePlan, { colorScheme: "dark" });
  await chooseView(page, "Split");
  await page.emulateMedia({ media: "print" });
  expect(await shownViews(page)).toEqual(["Unified", "Unified"]);
  expect(await page.getByRole("note").count()).toBe(4);
  expect(await page.getByRole("button").count()).toBe(0);
  expect(await styleOf(page.getByRole("figure").first(), "background-color")).toBe(
    "rgb(255, 255, 255)",
  );
});

test.each(views)("a wrapped line keeps its indentation in the %s view", async (view) => {
  const indents = ["", "  ", " ".repeat(12), " ".repeat(24), "\t", "\t\t\t"];
  const lines = indents.map((indent) => `+${indent}${"word ".repeat(60)}end`);
  const { page } = await open(plan(codeDiff('file="a.txt"', [" a", ...lines])));
  await chooseView(page, view);
  const offsets = await page.locator(":is(.a > .c, .a.c):visible").evaluateAll((cells) =>
    cells.map(({ lastChild: text }) => {
      const range = document.createRange();
      range.setStart(text, text.textContent.indexOf("word"));
      range.setEndAfter(text);
      const rows = [...range.getClientRects()];
      const second = rows.find(({ top }) => top > rows[0].top);
      return Math.round(Math.abs(second.left - rows[0].left));
    }),
  );
  expect(offsets).toEqual(indents.map(() => 0));
});

test.each(views)(
  "a site can hide the @@ rows of the %s view, and gaps still show",
  async (view) => {
    const lines = ["@@ -1 +1 @@", "-a", "+b", "@@ -9 +9 @@", "-c", "+d"];
    const { page } = await open(plan(codeDiff('file="a.txt"', lines)));
    await chooseView(page, view);
    const headers = page.getByRole("cell", { name: "@@" });
    expect(await headers.count()).toBe(2);
    await page.evaluate(() => document.body.style.setProperty("--plandiff-hunk-headers", "none"));
    expect(await headers.count()).toBe(0);
    const gaps = page.locator("tr.h:visible");
    expect(await gaps.count()).toBe(1);
    expect((await boxOf(gaps)).height).toBeGreaterThanOrEqual(10);
    expect(await axeViolations(page)).toEqual([]);
  },
);

test("at 360 px the header is small, targets are large, and a table in a note scrolls", async () => {
  const row = (cell: string) => `|${` ${cell} |`.repeat(8)}`;
  const diff = codeDiff(
    'file="packages/server/src/internal/scheduling/operators/concatMap.ts" showLineCounts',
    ["@@ -1 +1 @@", "-a", "+b"],
    annotation('lines="1"', [row("Heading"), row("---"), row("unbroken")].join("\n")),
  );
  const { page } = await open(plan(diff), { viewport: { width: 360, height: 640 } });
  const figure = page.getByRole("figure");
  expect((await boxOf(figure.locator("figcaption"))).height).toBeLessThanOrEqual(56);
  const name = await boxOf(figure.getByText("concatMap.ts"));
  expect(name.height).toBeLessThan(24);

  const table = page.getByRole("note").getByRole("table");
  expect((await boxOf(table.getByRole("cell").first())).height).toBeLessThan(32);
  await table.press("ArrowRight");
  await expect.poll(() => table.evaluate((node) => node.scrollLeft)).toBeGreaterThan(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await axeViolations(page)).toEqual([]);

  const smallestSide = async (selector: string) => {
    const { width, height } = await boxOf(figure.locator(selector).first());
    return Math.min(width, height);
  };
  expect(await smallestSide("td > a")).toBeGreaterThanOrEqual(24);
  expect(await smallestSide("[popovertarget]")).toBeGreaterThanOrEqual(44);
  await figure.getByRole("button", { name: "Copy" }).click();
  expect(await smallestSide(".pd-menu > *")).toBeGreaterThanOrEqual(44);

  await page.keyboard.press("Escape");
  await figure.getByText("concatMap.ts").hover();
  expect((await boxOf(figure.locator(".pd-title"))).height).toBeGreaterThan(1.5 * name.height);
});

const phone = { viewport: { width: 360, height: 640 } };

test("at 360 px a rename shows both of its paths whole", async () => {
  const [from, to] = ["deploy/failure-alert.yaml", "deploy/dead-job-alert.yaml"];
  const header = [`diff --git a/${from} b/${to}`, `rename from ${from}`, `rename to ${to}`];
  const { page } = await open(plan(codeDiff(`file="${to}"`, header)), phone);
  const cut = await page
    .locator(".pd-title, .pd-title :not(pd-v)")
    .evaluateAll((parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).length);
  expect(cut).toBe(0);
  expect((await boxOf(page.locator(".pd-title b"))).height).toBeLessThan(24);
});

test("at 360 px the Contents button does not cover what has the focus", async () => {
  const sections = [..."abcdefghijkl"].map((name) => `## ${name}\n\n[Link ${name}](#${name})`);
  const { page } = await open(plan(...sections), phone);
  const link = page.getByRole("link", { name: "Link j" });
  await link.evaluate((node) => {
    scrollBy(0, node.getBoundingClientRect().bottom - innerHeight + 24);
    node.focus();
  });
  const button = await boxOf(page.getByRole("button", { name: "Contents" }));
  expect((await boxOf(link)).bottom).toBeLessThanOrEqual(button.top);
});

test.each(views)("a long word starts on its line's first row in the %s view", async (view) => {
  const word = "x".repeat(300);
  const lines = [`-  "${word}";`, `+    "${word}";`, `+\t${word}`, `+    //${word}`];
  const { page } = await open(plan(codeDiff('file="a.ts"', lines)));
  await chooseView(page, view);
  const rows = await page.locator("td.c:visible").evaluateAll((cells) =>
    cells.map((cell) => {
      const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
      while (texts.nextNode() && !texts.currentNode.data.includes("xx"));
      const range = document.createRange();
      const start = texts.currentNode.data.indexOf("xx");
      range.setStart(texts.currentNode, start);
      range.setEnd(texts.currentNode, start + 1);
      return Math.floor(
        (range.getBoundingClientRect().top - cell.getBoundingClientRect().top) / 20,
      );
    }),
  );
  expect(rows).toEqual([0, 0, 0, 0]);
});

test.each(["ts {2,4-5}", "ts{2, 4-5}"])("a snippet's fence %s marks its lines", async (info) => {
  const code = [..."abcdef"].map((name) => `let ${name};`).join("\n");
  const source = `<CodeSnippet startLine="40">\n\n\`\`\`${info}\n${code}\n\`\`\`\n\n</CodeSnippet>`;
  const { page } = await open(plan(source));
  const cells = await page.locator("td.c").all();
  const bars = await Promise.all(cells.map((cell) => styleOf(cell, "border-left-width")));
  expect(bars).toEqual(["0px", "3px", "0px", "3px", "3px", "0px"]);
  expect(await page.getByRole("cell", { name: "Marked line: let b;" }).count()).toBe(1);
  expect(await page.locator("pd-k").count()).toBe(6);
});
