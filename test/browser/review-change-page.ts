import type { Browser, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { startReview } from "../cli/review-server.ts";
import { tempRepository, write } from "../cli/verify-setup.ts";
import { browserForFile, frames } from "./chromium.ts";

/** Waits for a value to meet an expectation. */
export const eventually = (read) => expect.poll(read, { interval: 100 });

/** A repository in which `a.ts`, `b.ts` and `c.ts` have changed, and then these files. */
export async function changed(files = {}) {
  const each = (value) =>
    Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.ts`, `let ${name} = ${value};\n`]));
  const cwd = await tempRepository(each(1));
  write(cwd, { ...each(2), ...files });
  return cwd;
}

/** Holds back the first reply from a route that matches `content`. */
export async function holdReply(page: Page, route: string, content: RegExp) {
  await page.evaluate(() => {
    // However slow the machine is, the page must still be waiting when the reply comes.
    AbortSignal.timeout = () => new AbortController().signal;
    const { json } = Response.prototype;
    Response.prototype.json = async function () {
      const value = await json.call(this);
      if (this.headers.has("x-held")) document.body.dataset.heldWasRead = "";
      return value;
    };
  });
  let send: () => Promise<void>;
  await page.route(new RegExp(`/api/${route}`), async (each) => {
    const response = await each.fetch();
    if (!content.test(await response.text()) || send) await each.fulfill({ response });
    else send = () => each.fulfill({ response, headers: { "x-held": "1" } });
  });
  return {
    held: () => eventually(() => send).toBeDefined(),
    /** Sends the reply, and waits until the page has dealt with it. */
    async deliver() {
      await send();
      await page.locator("[data-held-was-read]").waitFor();
      await frames(page);
    },
  };
}

/**
 * Gives a test file a browser. The result opens a review's page, and fails the test on an error in
 * the page or a breach of its policy.
 */
export function reviewOpener() {
  const browser = browserForFile();
  return (cwd: string, options = {}) => openReview(browser(), cwd, options);
}

async function openReview(
  browser: Browser,
  cwd: string,
  { args = [], prepare = async (_: Page): Promise<unknown> => undefined, ...options } = {},
) {
  const review = await startReview(args, { cwd, ...options });
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => {
    if (/Content Security Policy/i.test(message.text())) faults.push(message.text());
  });
  onTestFinished(async () => {
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.close();
    expect(faults).toEqual([]);
  });
  await prepare(page);
  await page.goto(review.url);
  await page.locator(".plan").waitFor();
  const text = async (selector: string) =>
    (await page.locator(selector).allTextContents()).join("\n");
  return {
    page,
    review,
    text,
    /** The name of the current file. */
    title: () => text("[aria-current] .frame-name"),
    /** What the bar says of the connection. */
    status: () => text(".live-status"),
    /** The names in the list. */
    names: () => page.locator(".frame-file .frame-name").allTextContents(),
    /** Goes to a file from the list. */
    pick: (name: string) => page.locator(".frame-file", { hasText: name }).click(),
  };
}
