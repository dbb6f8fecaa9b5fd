import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContextOptions, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { startReview } from "../cli/review-server.ts";
import { git, planFor, tempRepository, write } from "../cli/verify-setup.ts";
import { browserForFile } from "./chromium.ts";

export const planPath = "plans/retry.mdx";
export const code = ["// Calls a task.", ...Array.from({ length: 5 }, (_, n) => `// ${n}`)]
  .concat("function retry(task) {", "  return task();", "}", "")
  .join("\n");
export const plan = `# Retries

A task that fails is tried **three** times.

It then gives up.

${planFor(
  "retry.js",
  "@@ -7,3 +7,4 @@\n function retry(task) {\n-  return task();\n+  const tries = 3;\n+  return attempt(task, tries);\n }\n",
).replace('.js"', '.js" showLineNumbers')}`;

export const button = (within, name: string) => within.getByRole("button", { name, exact: true });
export const line = (page: Page, text: string) => page.locator("td.c:visible", { hasText: text });
export const thread = (page: Page, text: string) => page.locator("article", { hasText: text });
export const box = (page: Page, name = "Comment") =>
  page.getByRole("textbox", { name, exact: true });
export const marked = (page: Page) => page.locator("td[data-commented]:visible").allTextContents();
export const highlighted = (page: Page) =>
  page.evaluate(() => [...CSS.highlights.get("commented")].map(String));

/** Opens an editor on a line with the mouse. */
export async function startOn(page: Page, text: string) {
  await line(page, text).last().hover();
  await page.locator(".comment-cursor").click();
}

/** Writes in the editor that has the focus, and sends it. */
export async function say(page: Page, text: string) {
  await page.locator("textarea:focus").fill(text);
  await page.keyboard.press("Control+Enter");
}

/** Selects some words of a paragraph. */
export function select(page: Page, words: string) {
  return page.evaluate((text) => {
    getSelection().removeAllRanges();
    if (!window.find(text)) throw new Error(`The page has no "${text}".`);
  }, words);
}

/** Opens what has changed since the page was opened, and marks it as read. */
export async function readChanges(page: Page) {
  await button(page, "New changes").click();
  await button(page, "Mark as read").click();
}

export async function decide(page: Page, verdict: string, comment = "") {
  await button(page, "Finish review").click();
  await box(page, "Overall comment").fill(comment);
  await button(page, verdict).click();
}

/**
 * Gives a test file a browser. The result makes a repository with a new plan, and one browser
 * profile. An error in a page, or a breach of its policy, fails the test.
 */
export function reviewerOpener() {
  const browser = browserForFile();
  return async (options: BrowserContextOptions = {}) => {
    const cwd = await tempRepository({ "retry.js": code });
    git(cwd, ["config", "user.name", "Reviewer"]);
    write(cwd, { [planPath]: plan });
    const viewport = { width: 1280, height: 900 };
    const context = await browser().newContext({ viewport, ...options });
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const visit = async (url: string) => {
      const page = await context.newPage();
      await page.goto(url);
      await page.locator("figcaption .comment-add").first().waitFor();
      return page;
    };
    const reviewFile = join(cwd, "plans/retry.review.json");
    return {
      cwd,
      reviewFile,
      visit,
      stored: () => JSON.parse(readFileSync(reviewFile, "utf8")),
      async open(...args: string[]) {
        const review = await startReview(args.length > 0 ? args : [planPath], { cwd });
        return { review, page: await visit(review.url) };
      },
    };
  };
}
