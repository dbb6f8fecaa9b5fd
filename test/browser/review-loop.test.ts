import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runInProcess } from "../cli/run-in-process.ts";
import { commit, git, write } from "../cli/verify-setup.ts";
import { axeViolations } from "./chromium.ts";
import { eventually } from "./review-change-page.ts";
import {
  box,
  button,
  decide,
  highlighted,
  line,
  planPath,
  readChanges,
  reviewerOpener,
  say,
  select,
  startOn,
  thread,
} from "./review-comments-page.ts";

const reviewer = reviewerOpener();

test("a plan is commented on, revised, approved, carried out, and held to its approval", async () => {
  const { cwd, open, stored } = await reviewer();
  const cli = (...args: string[]) => runInProcess(args, { cwd });
  const planText = () => readFileSync(join(cwd, planPath), "utf8");

  // The reviewer comments, suggests and requests changes.
  const first = await open("--wait", planPath);
  await select(first.page, "tried three times");
  await button(first.page, "Comment on the selection").click();
  await say(first.page, "Three is *too few*.");
  await startOn(first.page, "const tries");
  await button(first.page, "Suggest a change").click();
  await box(first.page, "Suggested lines").fill("  const tries = 5;");
  expect(await axeViolations(first.page)).toEqual([]);
  await button(first.page, "Add comment").click();
  await startOn(first.page, "return attempt");
  await say(first.page, "Wait between tries.");
  await decide(first.page, "Request changes", "Nearly there.");

  // The author reads the feedback, revises and replies.
  const feedback = await first.review.ended();
  expect(feedback.code).toBe(1);
  expect(feedback.stdout).toMatch(/# Changes requested.*> Nearly there\..*3 open threads/s);
  expect(feedback.stdout).toMatch(/tried three times.*const tries = 5;.*retry\.js, new line 9/s);
  await first.page.waitForEvent("requestfailed");
  expect(await first.page.locator(".live-status").innerText()).toMatch(/^Verdict delivered/);
  const revised = planText()
    .replace("**three**", "**five**")
    .replace("task, tries)", "task, tries, 100)");
  write(cwd, { [planPath]: revised });
  const [, id] = /Thread (\w+): retry\.js, new line 9/.exec(feedback.stdout);
  const { page, review } = await open("--wait", planPath);
  await cli("comments", planPath, "--reply", id, "--text", "It waits 100 ms now.");
  await eventually(() => thread(page, "Wait between").innerText()).toMatch(
    /Outdated.*return attempt\(task, tries\);.*Author.*It waits 100 ms now/s,
  );
  expect(await highlighted(page)).toEqual([]);
  await button(page, "Accept suggestion").click();
  await line(page, "const tries = 5;").waitFor();
  await page.locator("article", { hasText: "Accepted" }).waitFor();
  expect(await axeViolations(page)).toEqual([]);

  // The reviewer sees only what changed, and approves.
  await button(page, "Since last review").click();
  const since = page.getByRole("dialog", { name: "Since last review" });
  await since.locator(".plandiff").waitFor();
  expect(await since.locator(".comment-words > *").allTextContents()).toEqual(["three", "five"]);
  expect(await since.locator(":is(.r, .a) > .c").allTextContents()).toEqual([
    "Removed line:   const tries = 3;",
    "Removed line:   return attempt(task, tries);",
    "Added line:   const tries = 5;",
    "Added line:   return attempt(task, tries, 100);",
  ]);
  expect(await axeViolations(page)).toEqual([]);
  await page.keyboard.press("Escape");
  await button(thread(page, "Wait between"), "Resolve").click();
  await readChanges(page);
  await decide(page, "Approve");
  expect((await review.ended()).code).toBe(0);
  expect(stored().threads.map(({ resolved }) => resolved)).toEqual([false, true, true]);

  // The code lands and passes.
  git(cwd, ["apply"], (await cli("patch", planPath)).stdout);
  commit(cwd);
  expect(await cli("gate", "--since", "base")).toMatchObject({ code: 0 });
  expect(
    await cli("verify", planPath, "--approved", "--expect", "applied", "--since", "base"),
  ).toMatchObject({ code: 0 });

  // A plan that is rewritten after its approval fails, even with code to match.
  for (const path of [planPath, "retry.js"]) {
    write(cwd, { [path]: readFileSync(join(cwd, path), "utf8").replace("= 5", "= 500") });
  }
  const gate = await cli("gate", "--since", "base");
  expect(gate.code).toBe(1);
  expect(gate.stdout + gate.stderr).toContain("amended-plan");
});
