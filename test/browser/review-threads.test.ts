import { describe, expect, test } from "vitest";
import { git, planFor, write } from "../cli/verify-setup.ts";
import { axeViolations } from "./chromium.ts";
import { eventually } from "./review-change-page.ts";
import {
  box,
  button,
  code,
  decide,
  highlighted,
  line,
  marked,
  plan,
  planPath,
  reviewerOpener,
  say,
  select,
  startOn,
  thread,
} from "./review-comments-page.ts";

const reviewer = reviewerOpener();
const saved = (page) => eventually(() => page.getByText("Saving…").count()).toBe(0);
const quotes = ({ threads }) => threads.map(({ anchor }) => [anchor.side, anchor.quote]);
const added = ["  const tries = 3;", "  return attempt(task, tries);"];
const press = async (page, keys: string) => {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
};

describe("a thread starts", () => {
  test("by mouse, on a range or on the old side, and stays through a switch of view", async () => {
    const { open, stored } = await reviewer();
    const { page } = await open();
    await line(page, "const tries").hover();
    await page.locator(".comment-cursor").hover();
    await page.mouse.down();
    await line(page, "return attempt").hover({ force: true });
    await page.mouse.up();
    await say(page, "Both lines.");
    await button(page, "Split").click();
    await startOn(page, "return task()");
    await say(page, "The old one.");
    await saved(page);
    expect(quotes(stored())).toEqual([
      ["new", added],
      ["old", ["  return task();"]],
    ]);
    expect(await page.locator(".pd-split article .comment-head > b").allTextContents()).toEqual(
      expect.arrayContaining(["Old line 8", "Lines 8-9"]),
    );
    expect(await marked(page)).toHaveLength(3);
    expect(await axeViolations(page)).toEqual([]);
    await page.setViewportSize({ width: 360, height: 700 });
    await eventually(() => page.locator(".pd-unified article:visible").count()).toBe(2);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test("by keyboard, on a passage and on lines that have no numbers", async () => {
    const { cwd, open, stored } = await reviewer();
    write(cwd, { [planPath]: plan.replace(" showLineNumbers", "") });
    const { page } = await open();
    await press(page, "m ArrowDown ArrowDown");
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe(
      "Comment on the passage: It then gives up.",
    );
    await press(page, "Enter");
    await say(page, "Why?");
    await press(page, "j m ArrowDown ArrowDown Shift+ArrowDown Enter");
    await say(page, "These.");
    await saved(page);
    expect(quotes(stored())).toEqual([
      [undefined, "It then gives up."],
      ["new", added],
    ]);
    await press(page, "p");
    await eventually(() => page.locator(":focus").innerText()).toContain("Why?");
  });

  test("on a whole paragraph of an annotation, and on a description with backticks", async () => {
    const { cwd, open } = await reviewer();
    const note = '<Annotation lines="8">\n  Enough for a restart.\n</Annotation>\n\n</CodeDiff>';
    const text = `---\ndescription: Calls \`task\` again.\n---\n\n${plan.replace("</CodeDiff>", note)}`;
    write(cwd, { [planPath]: text });
    const { page, review } = await open();
    for (const words of ["Enough for a restart.", "Calls `task` again."]) {
      await page.getByText(words).hover();
      await page.locator(".comment-cursor").click();
      await say(page, "Sure?");
    }
    await button(page, "Split").click();
    await page.locator(".pd-split .m + .comment-slot article").waitFor();
    await saved(page);
    const { threads } = (await review.api("comments")).body;
    expect(threads.map(({ location }) => location.type)).toEqual(["prose", "prose"]);
    expect(await highlighted(page)).toEqual(["Calls `task` again.", "Enough for a restart."]);
  });

  test("on the overview and a step of the front matter", async () => {
    const { cwd, open } = await reviewer();
    const yaml = "overview: Three tries.\ntodos:\n  - content: Drop the `queue` table";
    write(cwd, { [planPath]: `---\n${yaml}\n---\n\n${plan}` });
    const { page, review } = await open();
    for (const words of ["Three tries.", "Drop the queue table"]) {
      await page.getByText(words).hover();
      await page.locator(".comment-cursor").click();
      await say(page, "Sure?");
    }
    await saved(page);
    const { threads } = (await review.api("comments")).body;
    expect(threads.map(({ location }) => location.type)).toEqual(["prose", "prose"]);
    expect(await highlighted(page)).toEqual(["Three tries.", "Drop the queue table"]);
  });

  test("by touch, on a range and on a selection", async () => {
    const { open, stored } = await reviewer({
      hasTouch: true,
      isMobile: true,
      viewport: { width: 360, height: 740 },
    });
    const { page } = await open();
    await line(page, "const tries").tap();
    await page.locator(".comment-cursor").tap();
    await page.getByLabel("Last line").selectOption({ label: "9" });
    await box(page).fill("Both.");
    await button(page, "Add comment").tap();
    await select(page, "gives up");
    await button(page, "Comment on the selection").tap();
    await say(page, "Loudly?");
    await saved(page);
    expect(quotes(stored())).toEqual([
      ["new", added],
      [undefined, "gives up"],
    ]);
    expect(await axeViolations(page)).toEqual([]);
  });

  test("on the right one of two equal lines below extra context, which itself takes none", async () => {
    const { cwd, open } = await reviewer();
    const diff =
      "@@ -7,3 +7,5 @@\n function retry(task) {\n+  log();\n   return task();\n+  log();\n }\n";
    write(cwd, { [planPath]: `# Twins\n\n${planFor("retry.js", diff)}` });
    const { page, review } = await open();
    await button(page, "Show 6 lines of context").click();
    await line(page, "// 2").hover();
    expect(await page.locator(".comment-cursor").isVisible()).toBe(false);
    await startOn(page, "log()");
    await say(page, "Never reached.");
    await saved(page);
    expect((await review.api("comments")).body.threads[0].location).toMatchObject({ start: 10 });
    expect(await line(page, "log()").last().getAttribute("data-commented")).toBe("");
  });

  test("in a change, on its lines, a file and the whole, and is reached in a folded diff", async () => {
    const { cwd, open } = await reviewer();
    write(cwd, { "retry.js": code.replace("task();", "task(1);") });
    const { page } = await open("--base", "base");
    await startOn(page, "task(1)");
    await say(page, "Why 1?");
    await page.locator(".file", { hasText: "Why 1?" }).locator(".comment-add").click();
    await say(page, "On the file.");
    await button(page, "Comment on the whole review").click();
    await say(page, "On it all.");
    await saved(page);
    await page.locator(".file", { hasText: "Why 1?" }).getByLabel("Viewed").check();
    await page.reload();
    const rows = page.getByRole("list", { name: "Threads" }).getByRole("button");
    await eventually(() => rows.allTextContents()).toEqual([
      expect.stringMatching(/Whole review.*On it all/),
      expect.stringMatching(/retry\.js (Line 8|Whole file)/),
      expect.stringMatching(/retry\.js (Line 8|Whole file)/),
    ]);
    await rows.filter({ hasText: "Why 1?" }).click();
    await page.locator("tbody article:focus", { hasText: "Why 1?" }).waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await button(page, "Finish review").click();
    await button(page, "Approve").click();
    await page.locator(".comment-verdict", { hasText: "Approved" }).waitFor();
  });
});

test("a comment is text, and is answered, edited, resolved and deleted", async () => {
  const { cwd, open, stored } = await reviewer();
  const { page } = await open();
  await select(page, "gives up");
  await press(page, "m");
  await say(
    page,
    "<img src=x onerror=alert(1)> `a` **b** [c](javascript:d) https://example.com/e.",
  );
  const card = thread(page, "onerror");
  expect(
    await card.locator(".prose p > *").evaluateAll((all) => all.map((each) => each.outerHTML)),
  ).toEqual([
    "<code>a</code>",
    "<strong>b</strong>",
    '<a href="https://example.com/e" target="_blank" rel="noreferrer">https://example.com/e</a>',
  ]);
  await button(card, "Reply").click();
  await say(page, "A reply.");
  await button(card, "Edit").last().click();
  await say(page, "A better reply.");
  await saved(page);
  write(cwd, { [planPath]: plan.replace("It then", "Nobody gives up early.\n\nIt then") });
  await page.getByText("Nobody").waitFor();
  await eventually(() => page.locator("p:has(+ .comment-slot)").allTextContents()).toEqual([
    "It then gives up.",
  ]);
  expect(await highlighted(page)).toEqual(["gives up"]);

  await button(card, "Delete").first().dblclick();
  await button(card, "Delete for good?").click();
  await button(thread(page, "was deleted"), "Resolve").click();
  await eventually(() => stored().threads).toMatchObject([
    { text: "", resolved: true, replies: [{ text: "A better reply." }] },
  ]);
  expect(await highlighted(page)).toEqual([]);
});

test("a second reviewer sees whose verdict stands, and gives their own", async () => {
  const { cwd, open } = await reviewer();
  await decide((await open()).page, "Request changes", "Too many tries.");
  git(cwd, ["config", "user.name", "Second"]);
  const { page } = await open();
  const bar = () => page.locator(".comment-decided").textContent();
  await eventually(bar).toBe("Changes requested by Reviewer");
  await decide(page, "Approve");
  await eventually(() => page.locator(".comment-verdict").count()).toBe(2);
  expect(await bar()).toBe("Changes requested by ReviewerApproved by Second");
});

test("a thread on a word that is gone is outdated, though another sentence has that word", async () => {
  const { cwd, open } = await reviewer();
  write(cwd, { [planPath]: plan.replace("It then gives up.", "Ask the support team.") });
  const { page } = await open();
  await select(page, "support");
  await button(page, "Comment on the selection").click();
  await say(page, "Who?");
  await saved(page);
  write(cwd, { [planPath]: plan.replace("It then gives up.", "We support retries.") });
  await thread(page, "Who?").getByText("Outdated").waitFor();
  expect(await highlighted(page)).toEqual([]);
});
