import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { axeViolations } from "./chromium.ts";
import { boxOf, planOpener, styleOf } from "./plan-page.ts";

const open = planOpener();

const withNote = (note: string) =>
  `<CodeDiff file="a.ts">\n\n\`\`\`diff\n@@ -1 +1 @@\n-go(1);\n+go(2);\n\`\`\`\n\n<Annotation lines="1">\n\n${note}\n\n</Annotation>\n\n</CodeDiff>\n\n`;
const mermaid = (source: string) => `\`\`\`mermaid\n${source}\n\`\`\`\n\n`;

/** The colour that is on screen near an element's top left corner. */
async function cornerColor(element: Locator) {
  const shot = (await element.screenshot()).toString("base64");
  return element.evaluate(async (_, base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const context = new OffscreenCanvas(8, 8).getContext("2d");
    context.drawImage(image, 0, 0);
    return `rgb(${context.getImageData(5, 5, 1, 1).data.slice(0, 3).join(", ")})`;
  }, shot);
}

test.each(["light", "dark"] as const)("diagrams are drawn in the %s theme", async (colorScheme) => {
  const diagrams = [
    'flowchart LR\n A["a & <b>b</b> \u001b \uffff <script>"] --> B\n click A "https://example.com"',
    "sequenceDiagram\n A->>B: #nbsp; #1; #0; 你好",
    "classDiagram\n A <|-- B\n A : List~int~ ids",
  ];
  const source = diagrams.map(mermaid).join("") + withNote(mermaid("stateDiagram-v2\n [*] --> On"));
  const { page } = await open(source, { colorScheme });
  const events: string[] = [];
  page.on("request", (request) => events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  await page.reload();

  const images = page.locator(".plan-diagram img");
  const drawn = await images.evaluateAll((all) => all.map((image) => image.naturalWidth > 0));
  expect(drawn).toEqual([true, true, true, true]);
  const background = await page.evaluate(() => {
    const colors = [document.body, document.documentElement].map(
      (node) => getComputedStyle(node).backgroundColor,
    );
    return colors.find((color) => !color.startsWith("rgba"));
  });
  expect(await cornerColor(images.first())).toBe(background);
  expect(events).toEqual([page.url()]);
  expect(await axeViolations(page)).toEqual([]);
});

test("right-to-left prose and notes start at the right, and code does not", async () => {
  const { page } = await open(
    `---\ntitle: תוכנית\n---\n\n**פסקה** \`go()\`\n\n${withNote("**הערה**")}`,
  );
  for (const word of ["פסקה", "הערה"]) {
    const start = page.locator("strong", { hasText: word });
    expect((await boxOf(start)).right).toBeCloseTo((await boxOf(start.locator(".."))).right, 0);
  }
  expect(await styleOf(page.locator("h1"), "direction")).toBe("rtl");
  expect(await styleOf(page.locator("p > code"), "direction")).toBe("ltr");
  expect(await styleOf(page.locator("td.c").first(), "direction")).toBe("ltr");
});

test.each([4, 6, 13, 30])("a table of %i wide columns fits the paper", async (columns) => {
  const row = (cell: string) => `|${` ${cell} |`.repeat(columns)}\n`;
  const table = row("Heading") + row("-") + row("`a_long_name_that_has_nowhere_to_break`");
  const { page } = await open(`${table}\n${withNote(table)}`, {
    viewport: { width: 680, height: 900 },
  });
  await page.emulateMedia({ media: "print" });
  const overflows = await page
    .locator(".plan-table")
    .evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth));
  expect(overflows).toEqual([0, 0]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(680);
});
