import { rmSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { write } from "../cli/verify-setup.ts";
import { axeViolations } from "./chromium.ts";
import { eventually } from "./review-change-page.ts";
import {
  box,
  button,
  decide,
  plan,
  planPath,
  readChanges,
  reviewerOpener,
  say,
  startOn,
  thread,
} from "./review-comments-page.ts";

const reviewer = reviewerOpener();
const warning = (page) => page.locator(".comment-warnings").innerText();
const typed = (page) =>
  page.locator("textarea").evaluateAll((all) => all.map(({ value }) => value));
const texts = (review) => async () =>
  (await review.api("comments")).body.threads.map(({ text }) => text);

describe("nothing that a reviewer wrote is lost", () => {
  test("in an update or a reload, even if its lines go", async () => {
    const { cwd, open } = await reviewer();
    const { page } = await open();
    await startOn(page, "function retry");
    await say(page, "First.");
    await button(page, "Edit").click();
    await box(page, "Edit the comment").fill("First, edited");
    await button(page, "Reply").click();
    await box(page, "Reply").fill("Half a reply");
    await button(page, "Finish review").click();
    await box(page, "Overall comment").fill("Overall");
    await page.keyboard.press("Escape");
    await startOn(page, "const tries");
    await page.keyboard.type("Half");

    write(cwd, { [planPath]: plan.replace("task, tries)", "task, tries, 1)") });
    await page.getByText("tries, 1)").waitFor();
    await page.keyboard.type(" typed");
    const all = ["Overall", "First, edited", "Half a reply", "Half typed"];
    expect(await typed(page)).toEqual(all);
    await page.reload();
    await eventually(() => typed(page)).toEqual(all);

    write(cwd, { [planPath]: plan.replace("= 3", "= 4") });
    await eventually(() => page.locator("[data-draft]").innerText()).toMatch(
      /Outdated.*tries = 3/s,
    );
    expect(await box(page).inputValue()).toBe("Half typed");
  });

  test("while the server is stopped, from two tabs, and a verdict is not kept for later", async () => {
    const { open, visit, stored } = await reviewer();
    const { page, review } = await open();
    const other = await visit(review.url);
    await review.stop();
    await startOn(page, "const tries");
    await say(page, "From one.");
    await thread(other, "From one.").waitFor();
    await startOn(other, "return attempt");
    await say(other, "From two.");
    await eventually(() => warning(page)).toMatch(/2 comments are not saved yet.*does not answer/);
    expect(await thread(page, "From two.").innerText()).toContain("Not saved yet");
    await decide(page, "Approve");
    await page.getByText("Your comments have to be saved first.").waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await other.close();

    const next = await open();
    await eventually(texts(next.review)).toEqual(["From one.", "From two."]);
    await eventually(() => warning(page)).toBe("");
    expect(stored().verdicts).toEqual([]);
  });

  test("while the review file is broken, or when a reply to a request goes missing", async () => {
    const { open, reviewFile, stored } = await reviewer();
    const { page } = await open();
    writeFileSync(reviewFile, "<<<<<<< ours\n");
    await startOn(page, "const tries");
    await say(page, "Once.");
    await eventually(() => warning(page)).toMatch(/1 comment is not saved yet.*conflict markers/);
    let isLost = false;
    await page.route("**/api/comments", async (route) => {
      const response = await route.fetch();
      if (isLost || !response.ok()) return route.fulfill({ response });
      isLost = true;
      return route.abort();
    });
    rmSync(reviewFile);
    await eventually(() => warning(page)).toBe("");
    expect([isLost, stored().threads.length]).toEqual([true, 1]);
  });

  test("when a reply is refused because its thread was deleted", async () => {
    const { open, stored } = await reviewer();
    const { page, review } = await open();
    await startOn(page, "const tries");
    await say(page, "Soon gone.");
    await eventually(texts(review)).toEqual(["Soon gone."]);
    await page.route("**/api/comments", (route) => route.abort());
    await button(page, "Reply").click();
    await say(page, "Worth keeping.");
    await review.api("comments", { type: "delete", id: stored().threads[0].id });
    await page.unrouteAll();
    await eventually(() => box(page).inputValue()).toBe("Worth keeping.");
    await button(page, "Add comment").click();
    await eventually(texts(review)).toEqual(["Worth keeping."]);
  });

  test("unnoticed, when the browser's storage is full", async () => {
    const { open } = await reviewer();
    const { page, review } = await open();
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    });
    await startOn(page, "const tries");
    await eventually(() => warning(page)).toContain("Keep this tab open");
    await say(page, "Still sent.");
    await eventually(texts(review)).toEqual(["Still sent."]);
    await eventually(() => warning(page)).toBe("");
  });
});

test("a verdict is only for the revision that was read", async () => {
  const { cwd, open } = await reviewer();
  const { page, review } = await open();
  await button(page, "Finish review").click();
  write(cwd, { [planPath]: plan.replace("= 3", "= 4") });
  await page.getByText("A new revision came while this box was open.").waitFor();
  await button(page, "Approve").click({ force: true });
  await page.keyboard.press("Escape");
  await readChanges(page);

  // The comments reach the next revision, and the page does not.
  await page.route("**/api/state*", (route) => route.fulfill({ status: 204 }));
  write(cwd, { [planPath]: plan.replace("= 3", "= 5") });
  await page.waitForResponse(/api\/comments\?/);
  await decide(page, "Approve");
  await page.getByText("It changed before your click").waitFor();
  expect((await review.api("comments")).body.verdict).toBeUndefined();
});
