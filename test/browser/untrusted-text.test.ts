import { describe, expect, test } from "vitest";
import { chooseView, codeCell, planOpener, views } from "./plan-page.ts";
import { annotation, codeDiff, plan } from "./plans.ts";

const open = planOpener();

describe.each(views)("%s view", (view) => {
  test("markup in code, section text, paths and notes stays text", async () => {
    const markup = "</td></table></script><img src=x onerror=alert(1)>";
    const diff = codeDiff(
      `file="${markup}.html" showLineNumbers`,
      [`@@ -1 +1 @@ ${markup}`, "-a", `+${markup}`],
      annotation('lines="1"', `\`${markup}\``),
    );
    const { page } = await open(plan(diff));
    await chooseView(page, view);
    expect(await page.locator("img").count()).toBe(0);
    for (const part of [".pd-title", ".h", "td.c:has-text('Added')", ".pd-prose"]) {
      expect(await page.locator(`${part}:visible`).textContent()).toContain(markup);
    }
  });

  test("a bidirectional control shows its code point and reorders nothing", async () => {
    const diff = codeDiff('file="a\u202egpj.txt"', [
      "@@ -0,0 +1 @@ a\u202ebcd",
      "+one\u202etwo three",
    ]);
    const { page } = await open(plan(diff));
    await chooseView(page, view);
    for (const holder of [
      page.locator(".pd-title"),
      page.locator(".h:visible"),
      codeCell(page, "three"),
    ]) {
      const shown = await holder.locator(".u").evaluate((box) => {
        const range = document.createRange();
        const [first, second] = [0, 1].map((offset) => {
          range.setStart(box.nextSibling, offset);
          range.setEnd(box.nextSibling, offset + 1);
          return range.getBoundingClientRect().left;
        });
        return { label: getComputedStyle(box, "::before").content, inOrder: first < second };
      });
      expect(shown).toEqual({ label: '"U+202E"', inOrder: true });
    }
  });
});
