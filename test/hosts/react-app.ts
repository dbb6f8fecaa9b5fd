import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";

type View = "Unified" | "Split";

/** Waits for a file's diff and its switch, and expects exactly that view of it on screen. */
async function expectView(page: Page, file: string, view: View, code: string) {
  const figure = page.getByRole("figure", { name: file });
  await figure.getByRole("button", { name: view, pressed: true }).waitFor();
  const table = figure.getByRole("table");
  expect(await table.evaluate((element) => element.matches(".pd-split>*"))).toBe(view === "Split");
  expect(await table.innerText()).toContain(code);
  expect(await figure.getByRole("note").count()).toBe(1);
}

const expectRetries = (page, view) => expectView(page, "src/queue.ts", view, "retries = 5;");
const expectLogging = (page, view) => expectView(page, "src/worker.ts", view, "log.warn(error);");
const press = (page, name) => page.getByRole("button", { name }).click();
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** Opens a page until the test ends. `seen` collects its loads, errors and warnings. */
export async function open(browser: Browser, url: string, options?: BrowserContextOptions) {
  const page = await browser.newPage(options);
  onTestFinished(() => page.close());
  const seen = { complaints: [] as string[], loads: 0, build: "production" };
  page.on("load", () => seen.loads++);
  page.on("pageerror", ({ message }) => seen.complaints.push(message));
  page.on("console", (message) => {
    if (message.location().url.endsWith("/favicon.ico")) return;
    if (message.text().includes("React DevTools")) seen.build = "development";
    if (["error", "warning"].includes(message.type())) seen.complaints.push(message.text());
  });
  await page.goto(url);
  return { page, seen };
}

/** The background colours of the first diff, and of its first added line. */
export function backgrounds(page: Page): Promise<string[]> {
  return Promise.all(
    [".plandiff", ".pd-unified .a > .c"].map((selector) =>
      page
        .locator(selector)
        .first()
        .evaluate((element) => getComputedStyle(element).backgroundColor),
    ),
  );
}

export const light = ["rgb(255, 255, 255)", "rgb(226, 251, 232)"];
export const dark = ["rgb(14, 17, 22)", "rgb(17, 38, 26)"];

/** What a reader sees in an app that opens on the retries plan and links to the logging plan. */
export function testReactApp(browser: () => Browser, url: () => string, build = "production") {
  test("the server's markup holds the diff, its note and the list", async () => {
    const { page } = await open(browser(), url(), { javaScriptEnabled: false });

    expect(await page.getByRole("table").first().innerText()).toContain("retries = 5;");
    expect(await page.getByRole("note").locator("strong").innerText()).toBe("gateway timeout");
    expect(await page.locator(".pd-entry").allTextContents()).toEqual([
      "Added test/backoff.test.ts Covers the schedule.",
      "May change docs/** ",
    ]);
  });

  test("the switch works after hydration, after navigation and after going back", async () => {
    const { page, seen } = await open(browser(), url());
    await expectRetries(page, "Unified");
    await press(page, "Split");
    await expectRetries(page, "Split");

    await follow(page, "Logging");
    await expectLogging(page, "Unified");
    await press(page, "Split");
    await expectLogging(page, "Split");

    await page.goBack();
    await expectRetries(page, "Split");
    await press(page, "Unified");
    await expectRetries(page, "Unified");

    expect(seen).toEqual({ complaints: [], loads: 1, build });
  });

  test("a page whose stored view is split hydrates, switches and navigates", async () => {
    const { page, seen } = await open(browser(), url());
    await press(page, "Split");
    await page.reload();
    await expectRetries(page, "Split");
    await press(page, "Unified");
    await expectRetries(page, "Unified");

    await follow(page, "Logging");
    await expectLogging(page, "Unified");
    await page.goBack();
    await expectRetries(page, "Unified");

    expect(seen).toEqual({ complaints: [], loads: 2, build });
  });
}
