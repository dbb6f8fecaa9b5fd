import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { startReview } from "../cli/review-server.ts";
import { tempFolder } from "../cli/run-cli.ts";
import { git, write } from "../cli/verify-setup.ts";
import { browserForFile, frames, scrollToMiddle } from "./chromium.ts";
import { boxOf, codeCell } from "./plan-page.ts";
import { codeDiff, filler, plan } from "./plans.ts";
import { changed, eventually } from "./review-change-page.ts";

const browser = browserForFile();

const lines = (name: string, count: number) =>
  Array.from({ length: count }, (_, n) => `${name}${n}end`);
const added = (file: string, all: string[]) =>
  codeDiff(`file="${file}"`, [`@@ -0,0 +1,${all.length} @@`, ...all.map((line) => `+${line}`)]);

/** Gives a function that stops the last run, starts another on its port, and opens a new tab. */
async function runsIn(cwd: string) {
  const env = { HOME: await tempFolder() };
  const context = await browser().newContext({ viewport: { width: 1280, height: 800 } });
  const errors: Error[] = [];
  context.on("weberror", (error) => errors.push(error.error()));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  let review: Awaited<ReturnType<typeof startReview>> | undefined;
  return async (args: string[], hash = "") => {
    await review?.stop();
    const port = review ? new URL(review.url).port : "0";
    review = await startReview([...args, "--port", port], { cwd, env });
    const page = await context.newPage();
    await page.goto(review.url + hash);
    await page.locator(".plandiff").first().waitFor();
    await frames(page);
    return page;
  };
}

/** Reads some text, and gives a function that waits for another page to have it in that spot. */
async function read(page: Page, text: string) {
  const find = (on: Page) => on.locator(":is(td.c, p):visible", { hasText: text });
  const stored = () => page.evaluate(() => localStorage["plandiff:place"] ?? "");
  const top = await scrollToMiddle(find(page));
  await eventually(stored).toContain(text);
  return (next: Page) =>
    eventually(async () => Math.abs((await boxOf(find(next))).top - top)).toBeLessThan(2);
}

const scrolled = (page: Page) => page.evaluate(() => scrollY);

test("a new run of a plan opens where it was left, unless its address names a place", async () => {
  const source = plan("## One", added("a.txt", lines("a", 200)), "## Two", filler);
  const cwd = await changed({ "plan.mdx": source, "copy.mdx": source });
  const run = await runsIn(cwd);
  const isAtLine = await read(await run(["plan.mdx"]), "a120end");
  write(cwd, { "plan.mdx": source.replace("## One", `## One\n\n${lines("p", 30).join("\n\n")}`) });
  const second = await run(["plan.mdx"]);
  await isAtLine(second);

  const isAtPassage = await read(second, "Paragraph 20.");
  expect(await scrolled(await run(["copy.mdx"]))).toBe(0);
  await isAtPassage(await run(["plan.mdx"]));

  const id = await second.getByRole("heading", { name: "One" }).getAttribute("id");
  const linked = await run(["plan.mdx"], `#${id}`);
  const { top } = await boxOf(linked.getByRole("heading", { name: "One" }));
  expect(Math.abs(top - 100)).toBeLessThan(100);
});

test("a new run of a change unfolds and loads the diff that was being read", async () => {
  const files = { "long.ts": lines("long", 400), "z.lock": lines("lock", 300) };
  const cwd = await changed(
    Object.fromEntries(Object.entries(files).map(([name, all]) => [name, `${all.join("\n")}\n`])),
  );
  const run = await runsIn(cwd);
  const first = await run([]);
  await first.locator(".frame-file", { hasText: "z.lock" }).click();
  await codeCell(first, "lock200end").waitFor();
  const isBack = await read(first, "lock200end");
  await first.close();
  await isBack(await run([]));

  // Another target is another review, though it has the same files and the same port.
  git(cwd, ["branch", "other"]);
  expect(await scrolled(await run(["--base", "other"]))).toBe(0);
});
