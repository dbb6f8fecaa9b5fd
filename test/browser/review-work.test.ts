import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runInProcess } from "../cli/run-in-process.ts";
import { commit, git, write } from "../cli/verify-setup.ts";
import { axeViolations } from "./chromium.ts";
import { eventually } from "./review-change-page.ts";
import {
  button,
  code,
  decide,
  line,
  planPath,
  readChanges,
  reviewerOpener,
  say,
  startOn,
} from "./review-comments-page.ts";

const reviewer = reviewerOpener();

test("a departure is read beside the plan, written into it, and passes the gate", async () => {
  const { cwd, open, stored } = await reviewer();
  const gate = () => runInProcess(["gate", "--since", "HEAD", "--require-approval"], { cwd });
  const first = await open("--wait", planPath);
  await decide(first.page, "Approve");
  await first.review.ended();
  commit(cwd);
  const work = (tries) =>
    code.replace("return task();", `const tries = ${tries};\n  return attempt(task, tries);`);
  write(cwd, { "retry.js": work(4), "extra.js": "export const extra = 1;\n" });
  const failed = await gate();
  expect(failed.code).toBe(1);
  expect(failed.stdout).toMatch(/plandiff\s+review\s+PLAN\s+--base/);

  const { page, review } = await open("--wait", planPath, "--base", "HEAD");
  expect(await page.locator(".work-group h2").allTextContents()).toEqual([
    "Differs from the plan",
    "Not in the plan",
    "As planned",
  ]);
  const changed = () => page.locator("#differs :is(.a, .r) td.c:visible").allTextContents();
  await eventually(changed).toEqual([
    "Removed line:   const tries = 3;",
    "Added line:   const tries = 4;",
  ]);
  expect(await page.locator("#planned [data-folded]").count()).toBe(1);
  expect(await axeViolations(page)).toEqual([]);

  write(cwd, { "retry.js": work(5) });
  await line(page, "tries = 5").waitFor();
  await startOn(page, "tries = 5");
  await say(page, "Five will do.");
  await page.locator("#differs article", { hasText: "Five will do." }).waitFor();
  expect(await page.locator("[data-changed] .pd-title").allTextContents()).toContain("retry.js");
  await readChanges(page);
  await button(page, "Finish review").click();
  await button(page, "Update the plan and approve").click();

  const ended = await review.ended();
  expect(ended.code).toBe(0);
  expect(ended.stdout).toMatch(/# Approved.*retry\.js, new line 8.*Five will do/s);
  expect(await page.locator(".work-summary > b").innerText()).toBe("The work is exactly the plan.");
  expect(readFileSync(join(cwd, planPath), "utf8")).toMatch(/tries = 5;.*const extra = 1;/s);
  expect(stored().verdicts.at(-1).base).toBe(git(cwd, ["rev-parse", "HEAD"]).trim());
  expect(await gate()).toMatchObject({ code: 0 });
});
