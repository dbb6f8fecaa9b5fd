import { expect, test } from "vitest";
import { codeCell, planOpener, styleOf } from "./plan-page.ts";
import { cacheDiff, plan } from "./plans.ts";

const open = planOpener();
const backgrounds = { light: "rgb(255, 255, 255)", dark: "rgb(14, 17, 22)" };

test.each([
  ["light", "lang", "en", "light"],
  ["dark", "lang", "en", "dark"],
  ["light", "data-theme", "dark", "dark"],
  ["dark", "data-theme", "light", "light"],
  ["light", "class", "dark", "dark"],
] as const)("a %s system with <html %s=%s> is %s", async (colorScheme, name, value, expected) => {
  const { page } = await open(plan(cacheDiff), { colorScheme });
  await page
    .locator("html")
    .evaluate((html, [key, text]) => html.setAttribute(key, text), [name, value]);
  expect(await styleOf(page.getByRole("figure"), "background-color")).toBe(backgrounds[expected]);
});

test.each(["html", "body"])("properties set on <%s> override the theme", async (ancestor) => {
  const { page } = await open(plan(cacheDiff));
  await page.locator(ancestor).evaluate(({ style }) => {
    style.setProperty("--plandiff-added-line", "rgb(1, 2, 3)");
    style.setProperty("--plandiff-string", "rgb(4, 5, 6)");
  });
  const line = codeCell(page, "cache.miss");
  expect(await styleOf(line, "background-color")).toBe("rgb(1, 2, 3)");
  expect(await styleOf(line.getByText("cache.miss"), "color")).toBe("rgb(4, 5, 6)");
});

test("in the dark theme a picture lies on white, and a diagram does not", async () => {
  const { page } = await open(plan("```mermaid\nflowchart LR\n A --> B\n```"), {
    colorScheme: "dark",
  });
  await page.locator(".plan-content").evaluate((content) => content.append(new Image()));
  const images = await page.locator("img").all();
  expect(await Promise.all(images.map((image) => styleOf(image, "background-color")))).toEqual([
    "rgba(0, 0, 0, 0)",
    backgrounds.light,
  ]);
});
