import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { spawnReview, startReview } from "../cli/review-server.ts";
import { tempFolder } from "../cli/run-cli.ts";
import { write } from "../cli/verify-setup.ts";
import { axeViolations } from "./chromium.ts";
import { eventually } from "./review-change-page.ts";
import {
  box,
  button,
  code,
  decide,
  line,
  plan,
  planPath,
  readChanges,
  reviewerOpener,
  startOn,
  thread,
} from "./review-comments-page.ts";

const reviewer = reviewerOpener();
const changed = (page) => page.locator("[data-changed]").allTextContents();

test("Approve first shows what changed, and a save while that is read is not approved", async () => {
  const { cwd, open, stored } = await reviewer();
  const { page, review } = await open();
  const reworded = plan.replace("three", "700");
  write(cwd, { [planPath]: reworded });
  await eventually(() => changed(page)).toEqual(["A task that fails is tried 700 times."]);
  await page.keyboard.press("f");
  await button(page, "Approve").click();
  const dialog = page.getByRole("dialog", { name: "Changed since you looked" });
  await dialog.locator("ins", { hasText: "700" }).waitFor();
  expect(await axeViolations(page)).toEqual([]);

  write(cwd, { [planPath]: reworded.replace("= 3", "= 9") });
  await line(page, "tries = 9").waitFor();
  await button(page, "Mark as read").click();
  await eventually(() => changed(page)).toEqual([expect.stringContaining("tries = 9")]);
  await decide(page, "Approve");
  await dialog.getByText("tries = 9").waitFor();
  expect(await dialog.innerText()).not.toContain("700");
  await page.keyboard.press("Escape");
  expect((await review.api("comments")).body.verdict).toBeUndefined();

  await readChanges(page);
  expect(await changed(page)).toEqual([]);
  await decide(page, "Approve");
  await page.locator(".comment-verdict").waitFor();
  expect(stored().verdicts).toHaveLength(1);
});

test("a wait does not end by itself while someone is typing", async () => {
  const { cwd, open } = await reviewer();
  const first = await open("--wait", planPath);
  await decide(first.page, "Approve");
  await first.review.ended();
  await first.page.getByText("To change your verdict, run").waitFor();
  write(cwd, { [planPath]: plan.replace("= 3", "= 4") });
  const { page, review } = await open("--wait", planPath);
  await startOn(page, "return attempt");
  await Promise.all([page.waitForResponse(/typing/), box(page).fill("Hold on")]);
  write(cwd, { [planPath]: plan });
  await eventually(async () => (await review.api("comments")).body).toMatchObject({
    isApproved: true,
    isDelivered: false,
  });
  await box(page).fill("");
  expect((await review.ended()).code).toBe(0);
});

test("a plan's draft follows a rename, and neither an input method nor a double click goes too far", async () => {
  const { cwd, open, stored } = await reviewer();
  const { page } = await open();
  await startOn(page, "const tries");
  await box(page).fill("Why?");
  write(cwd, { "again.js": code, [planPath]: plan.replaceAll("retry.js", "again.js") });
  await page.getByRole("group", { name: "New thread on again.js, line 8" }).waitFor();
  await box(page).dispatchEvent("keydown", { key: "Enter", ctrlKey: true, keyCode: 229 });
  await button(page, "Add comment").click();
  await button(thread(page, "Why?"), "Resolve").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await page.locator("article[data-resolved]").count()).toBe(0);
  await eventually(() => stored().threads).toMatchObject([
    { anchor: { path: "again.js" }, resolved: false },
  ]);
});

test("on a change, drafts outlast a rename, a rewritten line and a restart", async () => {
  const { cwd, visit } = await reviewer();
  const options = { cwd, env: { HOME: await tempFolder() } };
  const start = () => startReview(["--base", "HEAD"], options);
  const long = Array.from({ length: 120 }, (_, n) => `let v${n} = ${n};\n`).join("");
  write(cwd, { "a.js": long });
  const review = await start();
  const page = await visit(review.url);
  await startOn(page, "v100 =");
  await box(page).fill("Half a comment");
  renameSync(join(cwd, "a.js"), join(cwd, "b.js"));
  await page.getByRole("group", { name: "New thread on b.js, line 101" }).waitFor();
  expect(await page.locator("[data-changed] .pd-title").allTextContents()).toEqual(["b.js"]);
  await box(page).scrollIntoViewIfNeeded();
  write(cwd, { "b.js": long.replace("v100 = 100", "other = 0") });
  await page.locator("[data-draft]", { hasText: "Outdated" }).waitFor();
  const { y } = await box(page).boundingBox();
  expect(y).toBeGreaterThan(0);
  expect(y).toBeLessThan(900);

  await button(page, "Chat").click();
  await button(page, "Whole review").click();
  await box(page, "Question").fill("Half a question");
  await review.stop();
  const next = await visit((await start()).url);
  await button(next, "Chat").click();
  await button(next, "Whole review").click();
  await eventually(() => box(next, "Question").inputValue()).toBe("Half a question");
});

test("the bar is not green while the server is suspended", async () => {
  const { cwd, visit } = await reviewer();
  const review = await spawnReview([planPath], { cwd });
  const page = await visit(review.url);
  review.signal("SIGSTOP");
  try {
    await page.locator(".live-status[data-tone=warning]", { hasText: "suspended" }).waitFor();
  } finally {
    review.signal("SIGCONT");
  }
  await page.locator(".live-status[data-tone=good]").waitFor();
});

test("a comment is Markdown, and at 360 px a broken save leaves room and no button is covered", async () => {
  const { cwd, open } = await reviewer({ viewport: { width: 360, height: 640 } });
  const { page } = await open();
  await startOn(page, "const tries");
  await box(page).fill(
    "- one\n- ~~two~~\n\n> Quoted &#x202e;\n\n[bank](https://example.com) ![a](b.png)",
  );
  const covered = () =>
    page.locator("button:visible:not(.frame-skip)").evaluateAll((all) => {
      const floating = document.querySelector(".frame-opener");
      const { left, right, top, bottom } = floating.getBoundingClientRect();
      return all
        .filter((each) => {
          const box = each.getBoundingClientRect();
          const isUnder =
            box.left < right && box.right > left && box.top < bottom && box.bottom > top;
          return each !== floating && isUnder && (top > 100 || each.closest(".live-top"));
        })
        .map((each) => each.textContent);
    });
  await page.locator(".comment-editor").evaluate((form) => form.scrollIntoView({ block: "end" }));
  expect(await covered()).toEqual([]);
  await button(page, "Add comment").click();
  const prose = thread(page, "Quoted").locator(".prose");
  expect(await prose.locator("li").allTextContents()).toEqual(["one", "two"]);
  expect(await prose.locator("p").allTextContents()).toEqual([
    "Quoted <U+202E>",
    "[bank](https://example.com) ![a](b.png)",
  ]);
  write(cwd, { [planPath]: `${plan}\n<Broken` });
  await page.locator(".live-broken").waitFor();
  expect((await page.locator(".live-top").boundingBox()).height).toBeLessThan(640 / 3);
});
