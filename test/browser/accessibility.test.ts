import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { axeViolations } from "./chromium.ts";
import { chooseView, planOpener, styleOf, views } from "./plan-page.ts";
import { cacheDiff, plan, samplePlan } from "./plans.ts";

const open = planOpener();

/** Runs in the page: the contrast of every kind of text on every background that a line can have. */
function measureContrasts(): { name: string; ratio: number }[] {
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const luminance = (...layers: string[]) => {
    for (const layer of layers) {
      canvas.fillStyle = layer;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const layersBehind = (node: Element): string[] => {
    const { backgroundColor, backgroundImage } = getComputedStyle(node);
    const wash = /(?:rgba?|color)\(.*?\)/.exec(backgroundImage) ?? [];
    return [
      ...(node.matches("figure") ? [] : layersBehind(node.parentElement)),
      backgroundColor,
      ...wash,
    ];
  };

  const tokens = [
    ...[..."ksqdftg"].map((name) => `<pd-${name}>x</pd-${name}>`),
    ...["", "u", "x"].map((name) => `<span class="${name}">x</span>`),
  ].join("");
  const body = document.querySelector(".pd-unified tbody");
  const results = [];
  for (const [kind, mark] of [
    ["", "span"],
    ["a", "ins"],
    ["r", "del"],
    ["y", "span"],
  ]) {
    for (const state of ["", "data-new", "data-new data-active", "data-target"]) {
      body.innerHTML = `<tr class="${kind}" ${state}><td>1<td class="c">${tokens}<${mark}>${tokens}</${mark}>`;
      for (const node of body.querySelectorAll("td, td :not(ins, del)")) {
        const { color } = getComputedStyle(node, node.matches(".c") ? "::before" : null);
        const pair = [luminance(color) + 0.05, luminance(...layersBehind(node)) + 0.05];
        const name = `${node.parentElement.tagName} > ${node.tagName}.${node.className} in .${kind} ${state}`;
        results.push({ name, ratio: Math.max(...pair) / Math.min(...pair) });
      }
    }
  }
  return results;
}

describe.each(["light", "dark"] as const)("%s theme", (colorScheme) => {
  test.each(views)("axe finds nothing in the %s view", async (view) => {
    const { page } = await open(samplePlan, { colorScheme });
    await chooseView(page, view);
    await page.locator("td:nth-last-child(2):visible").first().click();
    await page.getByRole("note").last().hover();
    expect(await axeViolations(page)).toEqual([]);
    await page.getByRole("button", { name: "Copy" }).first().click();
    expect(await axeViolations(page)).toEqual([]);
  });

  test("every token reaches 4.5:1 on every tint, word mark and wash", async () => {
    const { page } = await open(plan(cacheDiff), { colorScheme });
    const contrasts = await page.evaluate(measureContrasts);
    expect(contrasts.length).toBeGreaterThan(250);
    expect(contrasts.filter(({ ratio }) => !(ratio >= 4.5))).toEqual([]);
  });

  test("in Starlight a diff takes the site's look, at 4.5:1, unless a property is set", async () => {
    const { page } = await open(plan(cacheDiff), { colorScheme, bypassCSP: true });
    const props = "../../node_modules/@astrojs/starlight/style/props.css";
    await page.addStyleTag({ path: fileURLToPath(new URL(props, import.meta.url)) });
    await page.evaluate((theme) => {
      document.documentElement.dataset.theme = theme;
      document.body.className = "sl-markdown-content";
    }, colorScheme);
    const look = () =>
      page
        .locator(".plandiff td.c")
        .first()
        .evaluate((cell) => {
          const { backgroundColor, borderRadius } = getComputedStyle(cell.closest("figure"));
          const { fontSize, fontFamily } = getComputedStyle(cell);
          return [backgroundColor, borderRadius, fontSize, fontFamily.split(",")[0]];
        });
    const background = colorScheme === "dark" ? "rgb(35, 38, 47)" : "rgb(246, 247, 249)";
    expect(await look()).toEqual([background, "1px", "14px", "ui-monospace"]);
    const contrasts = await page.evaluate(measureContrasts);
    expect(contrasts.filter(({ ratio }) => !(ratio >= 4.5))).toEqual([]);

    await page.addStyleTag({
      content: ":root { --sl-font-mono: Site; --ec-brdRad: 5px; --ec-codeFontSize: 15px }",
    });
    expect(await look()).toEqual([background, "6px", "15px", "Site"]);
    await page.addStyleTag({
      content: `:root { --plandiff-background: rgb(1, 2, 3); --plandiff-radius: 2px;
        --plandiff-font-size: 11px; --plandiff-font-mono: Own }`,
    });
    expect(await look()).toEqual(["rgb(1, 2, 3)", "2px", "11px", "Own"]);
  });
});

test.each(views)("forced colours keep the %s view's spine, word marks and choice", async (view) => {
  const { page } = await open(plan(cacheDiff), { forcedColors: "active" });
  await chooseView(page, view);
  await page.mouse.move(0, 0);
  const oldNumber = (line: string) =>
    page.locator("td:first-child:not(.c, [colspan]):visible", { hasText: line });
  expect(await styleOf(oldNumber("13"), "border-left-width")).toBe("3px");
  expect(await styleOf(oldNumber("12"), "border-left-width")).toBe("0px");
  for (const selector of ["ins", "del", "[aria-pressed=true]"]) {
    expect(await styleOf(page.locator(`${selector}:visible`).first(), "text-decoration-line")).toBe(
      "underline",
    );
  }
});
