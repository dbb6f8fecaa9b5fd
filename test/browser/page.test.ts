import { readFileSync } from "node:fs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { renderPlan } from "../../packages/html/src/public.ts";
import { axeViolations, launchChromium, serve } from "./chromium.ts";

const demo = readFileSync(new URL("../../fixtures/demo/plan.mdx", import.meta.url), "utf8");
const long = "unbroken".repeat(40);
const awkward = `# ${long}

#### Too deep

${long} \`${long}\` [${long}](https://example.com) ~~gone~~ and a note[^é].

![remote](http://127.0.0.1:1/a.png) ![dot](data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==)

|   | ${long} |
| - | - |
| a | b |

- [ ] Loose

- [x] Nested
  - [ ] Inner

> Quoted

<details>
<summary>More</summary>

Hidden

</details>

\`\`\`js
const ${long} = 1;
\`\`\`

[^é]: Accented.
`;

const browser = await launchChromium();
afterAll(() => browser.close());

async function open(source: string, width = 1280, colorScheme: "light" | "dark" = "light") {
  const server = await serve(await renderPlan(source));
  const page = await browser.newPage({ viewport: { width, height: 800 }, colorScheme });
  onTestFinished(async () => {
    await page.close();
    await server.close();
  });
  const requests: string[] = [];
  const errors: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(server.url);
  return { page, requests, errors, url: server.url };
}

const plans = { demo, awkward };
const names = ["demo", "awkward"] as const;

test.each(names)("the %s page fetches nothing and breaks none of its own policy", async (name) => {
  const { requests, errors, url } = await open(plans[name]);
  expect(requests).toEqual([url]);
  expect(errors).toEqual([]);
});

test("the policy lets the viewer run, and no other script", async () => {
  const { page } = await open(demo);
  await page.getByRole("button", { name: "Split" }).first().click();
  await expect
    .poll(() => page.getByRole("button", { name: "Split", pressed: true }).count())
    .toBe(6);
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow();
  expect(await page.title()).toBe("Retry failed jobs with backoff");
});

test.each([
  ["demo", 1500, "light"],
  ["demo", 320, "dark"],
  ["awkward", 320, "light"],
  ["awkward", 1500, "dark"],
] as const)("the %s page at %i px in %s fits and passes axe", async (name, width, scheme) => {
  const { page } = await open(plans[name], width, scheme);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  expect(await axeViolations(page)).toEqual([]);
});

test.each(names)("every link within the %s page has exactly one target", async (name) => {
  const { page } = await open(plans[name]);
  const { links, ids } = await page.evaluate(() => ({
    links: [...document.querySelectorAll("a[href^='#']:not(.plandiff *)")].map((link) =>
      link.getAttribute("href")?.slice(1),
    ),
    ids: [...document.querySelectorAll("[id]")].map(({ id }) => id),
  }));
  expect(links.length).toBeGreaterThan(2);
  expect(ids).toEqual(expect.arrayContaining(links));
  expect(new Set(ids).size).toBe(ids.length);
});

test.each([1500, 1920])("at %i px a diff is wide and prose is not", async (width) => {
  const { page } = await open(demo, width);
  expect((await page.locator("figure").first().boundingBox())?.width).toBeGreaterThanOrEqual(1100);
  expect((await page.locator("main > p").first().boundingBox())?.width).toBeLessThan(760);
});

test("print shows what a closed disclosure holds", async () => {
  const { page } = await open(
    "<details>\n<summary>More</summary>\n\nFolded\n\n</details>",
    800,
    "light",
  );
  const isShown = () => page.getByText("Folded").evaluate((node) => node.checkVisibility());
  expect(await isShown()).toBe(false);
  await page.emulateMedia({ media: "print" });
  expect(await isShown()).toBe(true);
});

test("print is dark on light, without the contents", async () => {
  const { page } = await open(demo, 1500, "dark");
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await background()).not.toBe("rgb(255, 255, 255)");
  await page.emulateMedia({ media: "print" });
  expect(await background()).toBe("rgb(255, 255, 255)");
  expect(await page.locator("nav:visible, .frame-sidebar:visible").count()).toBe(0);
});
