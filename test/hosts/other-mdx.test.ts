import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../browser/chromium.ts";
import { installProject, type Project } from "./project.ts";

let project: Project;

beforeAll(async () => {
  project = await installProject("mdx");
});

test("the project runs on the oldest React that the package accepts", async () => {
  const manifest = async (name) =>
    JSON.parse(await project.read(`node_modules/${name}/package.json`));
  const [oldest] = (await manifest("plandiff")).peerDependencies.react.split(" || ");

  expect(`^${(await manifest("react")).version}`).toBe(oldest);
  expect(`^${(await manifest("react-dom")).version}`).toBe(oldest);
});

test("a plan renders with no warning, to a page that is styled and has a working switch", async () => {
  expect(await project.succeed("node", "render.js", "plan.mdx", "plan.html")).toBe("");

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors: string[] = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  await page.goto(pathToFileURL(join(project.root, "plan.html")).href);

  expect(await page.locator(".pd-title").allTextContents()).toEqual([
    "src/queue.ts",
    "src/main.ts",
  ]);
  expect(await page.locator(".pd-file").allTextContents()).toEqual([
    "test/backoff.test.ts",
    "docs/**",
  ]);
  expect(await page.getByRole("note").locator("strong").textContent()).toBe("gateway timeout");

  await page.getByRole("button", { name: "Split" }).click();
  expect(await page.locator(".pd-split td.c.R").first().innerText()).toContain("retries = 5;");
  expect(await page.locator(".pd-unified").first().isVisible()).toBe(false);
  expect(errors).toEqual([]);
});

test("a bad plan fails at its line and column, and writes no page", async () => {
  const plan = await project.read("plan.mdx");
  await project.write("bad.mdx", plan.replace("+  backoffMs", "backoffMs"));

  const { status, output } = await project.run("node", "render.js", "bad.mdx", "bad.html");

  expect(status).toBe(1);
  expect(output).toContain("bad.mdx:9:1: ");
  await expect(project.read("bad.html")).rejects.toThrow("ENOENT");
});
