import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { runInProcess } from "../cli/run-in-process.ts";
import { git, tempRepository, write } from "../cli/verify-setup.ts";
import { axeViolations } from "./chromium.ts";
import { firefoxTab } from "./firefox.ts";
import { eventually } from "./review-change-page.ts";
import {
  box,
  button,
  code,
  decide,
  marked,
  plan,
  planPath,
  reviewerOpener,
  say,
  startOn,
  thread,
} from "./review-comments-page.ts";

const reviewer = reviewerOpener();
const status = (page: Page) => page.locator(".live-status").innerText();
const tags = (page: Page) => page.locator(".comment-decided > *").allInnerTexts();

async function build(cwd: string) {
  const built = await runInProcess(["build", planPath, "--review", "-o", ".git/p.html"], { cwd });
  expect(built).toMatchObject({ code: 0, stderr: "" });
  return pathToFileURL(join(cwd, ".git/p.html")).href;
}

test("two reviewers, one on a page opened from disk, take a plan through the gate", async () => {
  const { cwd, open, visit, stored } = await reviewer();
  const run = (...args: string[]) => runInProcess(args, { cwd });
  const live = (await open()).page;
  await startOn(live, "const tries");
  await say(live, "Why three? </script><!--");
  await decide(live, "Request changes", "Not yet.");
  await eventually(() => tags(live)).toEqual(["Changes requested"]);

  const url = await build(cwd);
  const requests: string[] = [];
  live.context().on("request", (request) => {
    if (request.frame().page() !== live) requests.push(request.url());
  });
  const page = await visit(url);
  expect(await tags(page)).toEqual(["Changes requested by Reviewer"]);
  await startOn(page, "return attempt");
  await say(page, "Where is attempt?");
  await startOn(page, "function retry");
  await say(page, "Never mind.");
  await button(thread(page, "Never mind."), "Delete").click();
  await button(page, "Delete for good?").click();
  await startOn(page, "return task");
  await page.keyboard.type("Half");
  await page.reload();
  await thread(page, "Where is attempt?").waitFor();
  expect(await box(page).inputValue()).toBe("Half");
  expect(await marked(page)).toContainEqual(expect.stringContaining("return attempt"));
  expect(await status(page)).toMatch(/^Not sent/);

  await decide(page, "Approve", "Fine by me.");
  await page.getByText("Give your name first.").waitFor();
  expect(await axeViolations(page)).toEqual([]);
  await box(page, "Your name").fill("Second Reviewer");
  const approve = async () => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Approve").click(),
    ]);
    expect(download.suggestedFilename()).toBe("retry.review-by-second-reviewer.json");
    return run("comments", planPath, "--merge", await download.path());
  };
  expect((await approve()).stdout).toContain("1 new comment and 1 new verdict");
  expect(await status(page)).toMatch(/^Downloaded/);
  const both = ["Changes requested by Reviewer", "Approved by Second Reviewer"];
  for (const each of [live, page])
    await eventually(async () => (await tags(each)).sort().reverse()).toEqual(both);

  const base = git(cwd, ["rev-parse", "HEAD"]).trim();
  const done = "  const tries = 3;\n  return attempt(task, tries);";
  write(cwd, { "retry.js": code.replace("  return task();", done) });
  const gate = () => {
    git(cwd, ["add", "-A"]);
    git(cwd, ["commit", "-m", "Retry"]);
    return run("gate", "plans", "--since", base, "--require-approval");
  };
  expect(await gate()).toMatchObject({ code: 1, stdout: expect.stringContaining("not-approved") });

  await button(page, "Finish review").click();
  await page.getByLabel("Dismiss the request by Reviewer").check();
  expect((await approve()).stdout).toContain("0 new comments and 1 new verdict");
  expect(await tags(page)).toEqual(["Approved"]);
  expect(await gate()).toMatchObject({ code: 0, stdout: expect.stringMatching(/dismissed/i) });
  expect(stored().verdicts.at(-1).comment).toBe("Fine by me.");
  expect(stored().threads).toHaveLength(2);
  expect(stored().threads).toContainEqual(
    expect.objectContaining({ author: "Second Reviewer", text: "Where is attempt?" }),
  );
  expect(new Set(requests)).toEqual(new Set([url]));
});

test("a reply on a built page reopens a resolved thread, also after the merge", async () => {
  const { cwd, visit, stored } = await reviewer();
  const first = { id: "t-01", author: "Reviewer", time: "2026-01-01T00:00:00Z", text: "Why?" };
  const resolved = { ...first, anchor: { type: "review" }, resolved: true, replies: [] };
  const review = JSON.stringify({ schemaVersion: 1, threads: [resolved], verdicts: [] });
  write(cwd, { "plans/retry.review.json": review });
  const page = await visit(await build(cwd));
  await button(thread(page, "Why?"), "Show").click();
  await button(page, "Reply").click();
  await say(page, "Still open.");
  await button(page, "Finish review").click();
  await box(page, "Your name").fill("Second");
  const downloading = page.waitForEvent("download");
  await button(page, "Request changes").click();
  await runInProcess(["comments", planPath, "--merge", await (await downloading).path()], { cwd });
  expect(stored().threads).toMatchObject([{ resolved: false, replies: [{ author: "Second" }] }]);
});

test("in Firefox, a reviewer comments on a page from disk and approves", async () => {
  const cwd = await tempRepository({ "retry.js": code, [planPath]: plan });
  const tab = await firefoxTab();
  await tab.goto(await build(cwd));
  const middleOf = async (selector: string) => {
    const find = () =>
      tab.evaluate((one) => document.querySelector(one)?.getBoundingClientRect(), selector);
    await expect.poll(async () => (await find())?.width ?? 0, { message: selector }).not.toBe(0);
    const { x, y, width, height } = await find();
    return [Math.round(x + width / 2), Math.round(y + height / 2)] as const;
  };
  const click = async (selector: string) => tab.click(...(await middleOf(selector)));
  const type = async (text: string) => {
    for (const key of text) await tab.press(key);
  };
  await tab.hover(...(await middleOf("tr:nth-child(3) > .c")));
  await click(".comment-cursor");
  await type("Good");
  await click(".comment-editor .primary");
  await tab.reload();
  await click(".comment-finish");
  await click(".comment-box [type=text]");
  await type("Fox");
  await click(".comment-approve");

  const file = join(tab.downloads, "retry.review-by-fox.json");
  await eventually(async () => readFileSync(file, "utf8")).toMatch(/\}\n$/);
  await runInProcess(["comments", planPath, "--merge", file], { cwd });
  const { stdout } = await runInProcess(["comments", planPath, "--format", "json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({
    isApproved: true,
    threads: [{ author: "Fox", text: "Good", quote: "  return task();" }],
  });
  expect(tab.errors).toEqual([]);
});
