import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../browser/chromium.ts";
import { installProject, type Project, type Server } from "./project.ts";

let project: Project;
let browser: Browser;

beforeAll(async () => {
  project = await installProject("vite");
  browser = await launchChromium();
});

afterAll(() => browser?.close());

/** Waits for a file's diff and its switch, and expects exactly that view of it on screen. */
async function expectView(page: Page, file: string, view: "Unified" | "Split", code: string) {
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
const follow = (page, name) => page.getByRole("link", { name }).click();

// Only the development build warns about attributes, and only the production build is minified.
describe.each(["development", "production"])("with React's %s build", (mode) => {
  let server: Server;

  beforeAll(async () => {
    await project.write(".env", mode === "development" ? "NODE_ENV=development\n" : "");
    await project.succeed("npm", "run", "build");
    server = await project.start("vite", "preview", "--host", "127.0.0.1", "--port", "0");
  });

  afterAll(() => server?.stop());

  async function open(javaScriptEnabled = true) {
    const page = await browser.newPage({ javaScriptEnabled });
    onTestFinished(() => page.close());
    const seen = { complaints: [] as string[], loads: 0, build: "production" };
    page.on("load", () => seen.loads++);
    page.on("pageerror", ({ message }) => seen.complaints.push(message));
    page.on("console", (message) => {
      if (message.text().includes("React DevTools")) seen.build = "development";
      if (["error", "warning"].includes(message.type())) seen.complaints.push(message.text());
    });
    await page.goto(server.url);
    return { page, seen };
  }

  test("the server's markup holds the diff and its note", async () => {
    const { page } = await open(false);

    expect(await page.getByRole("table").first().innerText()).toContain("retries = 5;");
    expect(await page.getByRole("note").locator("strong").innerText()).toBe("gateway timeout");
  });

  test("the switch works after hydration, after navigation and after going back", async () => {
    const { page, seen } = await open();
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

    expect(seen).toEqual({ complaints: [], loads: 1, build: mode });
  });

  test("a page whose stored view is split hydrates, switches and navigates", async () => {
    const { page, seen } = await open();
    await press(page, "Split");
    await page.reload();
    await expectRetries(page, "Split");
    await press(page, "Unified");
    await expectRetries(page, "Unified");

    await follow(page, "Logging");
    await expectLogging(page, "Unified");
    await page.goBack();
    await expectRetries(page, "Unified");

    expect(seen).toEqual({ complaints: [], loads: 2, build: mode });
  });
});

test("a bad plan fails the build at its line and column", async () => {
  const path = "src/plans/logging.mdx";
  const plan = await project.read(path);
  onTestFinished(() => project.write(path, plan));
  await project.write(path, plan.replace("+  log.warn", "log.warn"));

  const { status, output } = await project.run("vite", "build");

  expect(status).toBe(1);
  expect(output).toContain(`${path}:8:1: `);
});
