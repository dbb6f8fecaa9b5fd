import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { boxOf, chooseView, clipboard, planOpener, views } from "./plan-page.ts";
import { codeDiff, plan, renameDiff, samplePlan } from "./plans.ts";

const open = planOpener();

function openMenu(figure: Locator): Promise<void> {
  return figure.getByRole("button", { name: "Copy", exact: true }).click();
}

async function copy(figure: Locator, name: string): Promise<string> {
  await openMenu(figure);
  await figure.getByRole("button", { name }).click();
  await figure
    .getByRole("status")
    .getByText(`Copied ${name.split(" ").at(-1)}`)
    .waitFor();
  return clipboard(figure.page());
}

function repository(): { git: (args: string, input?: string) => string; file: string } {
  const cwd = mkdtempSync(join(tmpdir(), "plandiff-copy-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (args: string, input?: string) =>
    execFileSync("git", args.split(" "), { cwd, env, input, encoding: "utf8", stdio: "pipe" });
  git("init");
  return { git, file: join(cwd, "my file.ts") };
}

const gap = "same\n".repeat(12);

test.each([
  [
    "several hunks",
    `function a() {\n\n\tone  \n${gap}two\n`,
    `function a() {\n\n\t1 \n${gap}2\n\n`,
  ],
  ["no final newline", "one\ntwo", "one\n2"],
  ["CRLF", "one\r\ntwo\r\n", "one\r\n2\r\n"],
  ["mixed endings", "one\ntwo\r\nthree\n", "one\r\ntwo\nthree\n"],
  [
    "hidden characters",
    "a\fb\n-- x\n",
    "a\u001b[0m\rb\u202e\u2028😀\u{e0041}\u3164\n++ <b>&amp;\n",
  ],
])("git applies the copied patch: %s", async (_, before, after) => {
  const { git, file } = repository();
  writeFileSync(file, before);
  git("add .");
  writeFileSync(file, after);
  const diff = git("diff").slice(0, -1).split("\n");
  writeFileSync(file, before);
  const { page } = await open(plan(codeDiff('file="my file.ts" showLineNumbers', diff)));
  git("apply", await copy(page.getByRole("figure"), "Copy patch"));
  expect(readFileSync(file, "utf8")).toBe(after);
});

test.each(views)("the %s view copies the new code and the path", async (view) => {
  const { page } = await open(samplePlan);
  await chooseView(page, view);
  const figure = page.getByRole("figure").nth(1);
  expect(await copy(figure, "Copy new code")).toBe("Cache\nExpires.\n");
  expect(await copy(figure, "Copy path")).toBe("README.md");
});

test("a snippet copies its code without its notes", async () => {
  const { page } = await open(samplePlan);
  expect(await copy(page.getByRole("figure").last(), "Copy code")).toBe(
    "export function now(): number {\n  return Date.now();\n}\n",
  );
});

test("each block offers what it has", async () => {
  const { page } = await open(samplePlan);
  const menus = await page
    .locator(".pd-menu")
    .evaluateAll((all) => all.map((menu) => [...menu.children].map((item) => item.textContent)));
  expect(menus).toEqual([
    ["Copy patch", "Copy new code", "Copy path"],
    ["Copy new code", "Copy path"],
    ["Copy patch", "Copy path"],
    ["Copy code", "Copy path"],
  ]);
});

test("a refused copy is announced", async () => {
  const { page } = await open(plan(renameDiff), {
    beforeLoad: () => {
      navigator.clipboard.writeText = () => Promise.reject(new Error("Denied"));
    },
  });
  await openMenu(page.getByRole("figure"));
  await page.getByRole("button", { name: "Copy path" }).click();
  await expect.poll(() => page.getByRole("status").textContent()).toBe("Copy failed");
});

test("the menu reaches beyond a short diff, and closes on Escape or a click outside", async () => {
  const { page } = await open(plan(renameDiff));
  const figure = page.getByRole("figure");
  const item = page.getByRole("button", { name: "Copy path" });
  await openMenu(figure);
  const box = await boxOf(item);
  expect(box.bottom).toBeGreaterThan((await boxOf(figure)).bottom);
  const hit = await page.evaluate(
    ({ x, bottom }) => document.elementFromPoint(x + 20, bottom - 2)?.textContent,
    box,
  );
  expect(hit).toBe("Copy path");
  await page.keyboard.press("Escape");
  expect(await item.count()).toBe(0);
  await openMenu(figure);
  await page.mouse.click(5, 700);
  expect(await item.count()).toBe(0);
});

test("the menu works from the keyboard, and gives focus back", async () => {
  const { page } = await open(plan(renameDiff));
  await page.getByRole("button", { name: "Copy" }).focus();
  for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByText("Copied patch").waitFor();
  expect(await clipboard(page)).toContain("rename to src/store/lru.ts\n");
  expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Copy");
});

test("the arrow keys open the menu and go round it, and Home and End go to its ends", async () => {
  const { page } = await open(samplePlan);
  await page.getByRole("button", { name: "Copy", exact: true }).first().focus();
  const stops = [];
  for (const key of ["ArrowDown", "ArrowDown", "End", "ArrowDown", "ArrowUp", "Home"]) {
    await page.keyboard.press(key);
    stops.push(await page.locator(":focus").getAttribute("value"));
  }
  expect(stops).toEqual(["patch", "code", "path", "patch", "path", "patch"]);
  await page.keyboard.press("Escape");
  expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Copy");
});

test("the new code marks each gap between hunks, and nothing where two hunks meet", async () => {
  const lines = [
    ...["@@ -3,2 +3,2 @@", " a", "-b", "+B"],
    ...["@@ -5 +5 @@", "-c", "+C"],
    ...["@@ -7 +6,0 @@", "-gone"],
    ...["@@ -20 +19 @@ f(+1)", "-d", "+D"],
  ];
  const { page } = await open(plan(codeDiff('file="a.txt"', lines)));
  expect(await copy(page.getByRole("figure"), "Copy new code")).toBe(
    "a\nB\nC\n... 1 line not shown ...\n... 12 lines not shown ...\nD\n",
  );
});

test("a binary change without its data offers no patch", async () => {
  const lines = ["diff --git a/a.png b/a.png", "Binary files a/a.png and b/a.png differ"];
  const { page } = await open(plan(codeDiff('file="a.png"', lines)));
  expect(await page.locator(".pd-menu > *").allTextContents()).toEqual(["Copy path"]);
});
