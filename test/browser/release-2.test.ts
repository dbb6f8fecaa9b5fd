import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { cliPath, runCli } from "../cli/run-cli.ts";
import { recordedRoot } from "../release/release.ts";
import {
  changeReview,
  planReview,
  readReleased,
  released,
  releasedJson,
  releaseRepository,
  textsOf,
} from "../release/release-2.ts";
import { browserForFile } from "./chromium.ts";
import { shownViews } from "./plan-page.ts";

const browser = browserForFile();
const button = (within, name: string) => within.getByRole("button", { name, exact: true });
const thread = (page: Page, words: string) => page.getByRole("article").filter({ hasText: words });
const typed = (within) =>
  within.locator("textarea").evaluateAll((all) => all.map(({ value }) => value));

/** Starts a command that prints a review's URL, and gives that URL. */
async function start(args: string[], { cwd, env }, input?: string) {
  const child = spawn(process.execPath, [cliPath, ...args, "--no-open"], {
    cwd,
    env: { ...process.env, NODE_ENV: undefined, ...env },
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  child.stdin.end(input);
  // A hook keeps standard output for its answer.
  const output = args[0] === "hook" ? child.stderr : child.stdout;
  const [url] = await Promise.race([
    once(createInterface(output), "line"),
    closed.then(([code]) => Promise.reject(new Error(`${args[0]} exited with ${code}`))),
  ]);
  return url;
}

/** Opens a page in a new browser profile, which may have stored something under some origins. */
async function visit(url: string, origins = []) {
  const viewport = { width: 1280, height: 2400 };
  const page = await browser().newPage({ viewport, storageState: { cookies: [], origins } });
  onTestFinished(() => page.close());
  await page.goto(url);
  return page;
}

/** What the release's page stored, under the origin and the keys that it had in this repository. */
function storedFor(name: string, origin: string, fileKey: string) {
  const entries = Object.entries(releasedJson(`stored/browser/${name}.json`));
  const localStorage = entries.map(([key, value]) => ({
    name: key.replace(/:[\da-f]{16}:/, `:${fileKey}:`),
    value,
  }));
  return [{ origin, localStorage }];
}

async function expectViewedMarks(page: Page) {
  const isViewed = (file: string) =>
    page
      .getByRole("figure")
      .filter({ has: page.locator("figcaption", { hasText: file }) })
      .getByRole("checkbox", { name: /Viewed/ })
      .isChecked();
  await expect.poll(() => isViewed("backoff.ts")).toBe(true);
  expect(await isViewed("queue.ts")).toBe(false);
}

/** Checks what both kinds of review left in the browser. */
async function expectUnsentWork(page: Page) {
  await expectViewedMarks(page);
  const queue = page.getByRole("figure").filter({ hasText: "const tries" });
  await expect
    .poll(() => typed(queue))
    .toEqual(
      expect.arrayContaining(["A draft on a line", "  const result = await retry(job, tries);"]),
    );
  await button(page, "Finish review").click();
  expect(await page.getByRole("textbox", { name: "Overall comment" }).inputValue()).toBe(
    "Half an overall comment",
  );
  await page.keyboard.press("Escape");
}

/** Checks that the threads are shown, once their diffs and the resolved ones are opened. */
async function expectThreads(page: Page, threads, hidden: string[] = []) {
  for (const box of await page.getByRole("checkbox", { name: /Viewed/ }).all()) await box.uncheck();
  await expect.poll(() => page.getByRole("article").count()).toBeGreaterThanOrEqual(threads.length);
  const show = button(page.getByRole("article"), "Show");
  while ((await show.count()) > 0) await show.first().click();
  const shown = (await page.getByRole("article").allInnerTexts()).join("\n");
  const suggested = threads.flatMap(({ suggestion }) => suggestion ?? []);
  const written = textsOf(threads).filter((each) => !hidden.includes(each));
  for (const line of [...written.flatMap((each) => each.split("\n")), ...suggested]) {
    expect(shown).toContain(line.replace(/\*\*|`/g, "").trim());
  }
}

const unsent = "Sent while the server was stopped.";

test("a plan's review shows its threads, drafts and Viewed marks, and sends what waited", async () => {
  const { cwd, env, places } = await releaseRepository({ changes: ["stored/approved"] });
  const plan = join(cwd, "plans/retries.mdx");
  const fileKey = places.fileKey(join(cwd, "plans/retries.review.json"));
  const url = await start(["review", "plans/retries.mdx"], { cwd, env });
  const page = await visit(url, storedFor("plan", places.origin(plan), fileKey));

  await expectUnsentWork(page);
  expect(await typed(thread(page, "Who else calls this?"))).toEqual(["Half a reply"]);
  expect(await typed(page)).toEqual(expect.arrayContaining(["Half an edit", "A draft on prose"]));
  // The box of the edit stands in for the text that it edits.
  await expectThreads(page, planReview.threads, ["How long is the longest pause?"]);
  expect(await page.getByRole("article").filter({ hasText: "Outdated" }).allInnerTexts()).toEqual([
    expect.stringContaining("I doubt that."),
  ]);
  await expect
    .poll(async () => (await runCli(["comments", plan], { cwd, env })).stdout)
    .toContain(unsent);
});

test("a change's review shows its threads, drafts and Viewed marks, and what waited", async () => {
  const { cwd, env, places } = await releaseRepository({ changes: ["input/after"] });
  const file = places.changeReview({ kind: "worktree" });
  cpSync(released("stored/change/change.review.json"), file);
  const url = await start(["review"], { cwd, env });
  const page = await visit(url, storedFor("change", places.origin(cwd), places.fileKey(file)));

  await expectUnsentWork(page);
  await expectThreads(page, [...changeReview.threads, { text: unsent, replies: [] }]);
});

test("a built page shows the Viewed marks and the view that the release's page stored", async () => {
  const { cwd, env } = await releaseRepository({ changes: ["stored/approved"] });
  await runCli(["build", "plans/retries.mdx", "-o", "page.html"], { cwd, env });
  const page = await visit(pathToFileURL(join(cwd, "page.html")).href);
  // A Viewed mark's key has the path of its page.
  const entries = JSON.parse(readReleased("stored/browser/page.json").replace(recordedRoot, cwd));
  await page.evaluate((stored) => void Object.assign(localStorage, stored), entries);
  await page.reload();

  await expectViewedMarks(page);
  expect(await shownViews(page)).toContain("Split");
});

test("a kept plan that is presented again opens with its threads, and not with the old answer", async () => {
  const { cwd, env, places } = await releaseRepository();
  const { event } = releasedJson("stored/hook/changes-requested.json");
  const folder = places.keptPlan(event.session_id);
  cpSync(released("stored/hook/changes-requested"), folder, { recursive: true });
  const url = await start(["hook"], { cwd, env }, JSON.stringify({ ...event, cwd }));
  const page = await visit(url);

  await expectThreads(page, releasedJson("stored/hook/changes-requested/plan.review.json").threads);
});
