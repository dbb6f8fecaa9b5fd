import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runInProcess } from "../cli/run-in-process.ts";
import { write } from "../cli/verify-setup.ts";
import { axeViolations } from "./chromium.ts";
import { boxOf, planOpener } from "./plan-page.ts";
import { cacheDiff, fileChanges, filler, plan } from "./plans.ts";
import { eventually } from "./review-change-page.ts";
import { planPath, plan as retries, reviewerOpener, say } from "./review-comments-page.ts";

const list = fileChanges(
  "A test/expiry.test.ts  # Covers <b>expiry</b>.",
  "M src/store/cache.ts   # The diff is the risky part.",
  `D src/${"long".repeat(30)}.ts`,
  "docs/",
);
const rows = [
  "Added test/expiry.test.ts Covers <b>expiry</b>.",
  "Modified src/store/cache.ts The diff is the risky part.",
  `Deleted src/${"long".repeat(30)}.ts `,
  "May change docs/ ",
];

describe("a list on a built page", () => {
  const open = planOpener();

  test("gives each status, path and note as text, with no script and at 360 px", async () => {
    const viewport = { width: 360, height: 700 };
    const { page } = await open(plan(list), { javaScriptEnabled: false, viewport });
    const figure = page.getByRole("figure", { name: "Listed files" });
    expect(await figure.getByRole("listitem").allTextContents()).toEqual(rows);
    expect(await page.locator(".plan-summary").innerText()).toBe("4 paths listed");
    for (const part of await figure.locator(".pd-file, .pd-remark").all()) {
      expect((await boxOf(part)).right).toBeLessThan((await boxOf(figure)).right);
    }
  });

  test.each(["light", "dark"] as const)("passes axe in the %s theme", async (colorScheme) => {
    const { page } = await open(plan(list), { colorScheme });
    await page.evaluate(() => {
      location.hash = document.querySelector(".pd-entry").id;
    });
    expect(await axeViolations(page)).toEqual([]);
  });

  test("joins the sidebar's tree, and has nothing to mark as viewed", async () => {
    const { page } = await open(plan(cacheDiff, filler, list, filler));
    expect(await page.getByRole("treeitem", { name: "** listed, may change" }).count()).toBe(1);
    await page.getByRole("treeitem", { name: "expiry.test.ts listed, added" }).click();
    const row = await boxOf(page.locator(".pd-entry:target"));
    expect(row.top).toBeLessThan(150);
    expect(row.top).toBeGreaterThanOrEqual((await boxOf(page.locator("figcaption").last())).bottom);
    await page.keyboard.press("v");
    expect(await page.locator("[data-viewed]").count()).toBe(0);
    expect(await page.getByText("0 of 1 viewed").count()).toBe(1);
  });
});

describe("a list on a live page", () => {
  const reviewer = reviewerOpener();

  test("shows a problem at its entry, and flags it in the sidebar", async () => {
    const { cwd, open } = await reviewer();
    write(cwd, { [planPath]: `${retries}\n${fileChanges("A new.js", "M gone.js", "docs/")}\n` });
    const { page } = await open();
    const states = page.locator(".pd-entry .live-standing");
    await eventually(() => states.allTextContents()).toEqual(["Pending", "Conflict", ""]);
    expect(await page.locator(".pd-entry").nth(1).innerText()).toContain("Found no file at");
    expect(await page.getByRole("treeitem", { name: /gone.*in conflict/ }).count()).toBe(1);
    expect(await axeViolations(page)).toEqual([]);

    const flags = ["--verify", "-o", "page.html"];
    await runInProcess(["build", planPath, ...flags], { cwd });
    const built = readFileSync(join(cwd, "page.html"), "utf8");
    expect(built).toContain("1 conflict, 1 pending.");
    expect(built).toMatch(/gone\.js<\/b>(?:(?!<li).)*>Conflict</);
  });

  test("keeps a thread at its entry, even if the file has a diff, and then at that diff", async () => {
    const { cwd, open, stored } = await reviewer();
    const source = `${retries}\n${fileChanges("docs/** # The setting.", "M retry.js")}\n`;
    write(cwd, { [planPath]: source });
    const { page } = await open();
    for (const path of ["docs/**", "retry.js"]) {
      const entry = page.locator(".pd-entry", { hasText: path });
      await entry.getByRole("button", { name: "Comment on this file" }).click();
      await say(page, "Why?");
      await entry.getByRole("button", { name: "1 open thread" }).waitFor();
    }
    await eventually(() => page.getByText("Saving…").count()).toBe(0);
    expect(await page.locator(".pd-entry article").count()).toBe(2);
    expect(stored().threads[0].anchor).toMatchObject({ type: "file", path: "docs/**" });
    expect(await axeViolations(page)).toEqual([]);

    const { stdout } = await runInProcess(["comments", planPath], { cwd });
    expect(stdout).toContain(
      `retry.js (${planPath}:${source.split("\n").indexOf("M retry.js") + 1})`,
    );

    write(cwd, { [planPath]: retries });
    await eventually(() => page.locator(".plandiff[data-source] article").count()).toBe(1);
    expect(await page.locator(".plan-header article").innerText()).toContain("Outdated");
  });
});
