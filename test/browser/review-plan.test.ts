import { appendFile, readFile, rename, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { startReview } from "../cli/review-server.ts";
import { tempFolder } from "../cli/run-cli.ts";
import { runInProcess } from "../cli/run-in-process.ts";
import { axeViolations, browserForFile, scrollToMiddle } from "./chromium.ts";
import { boxOf, chooseView, codeCell, shownViews, styleOf } from "./plan-page.ts";

const browser = browserForFile();

const diff = (file: string, body: string) =>
  `<CodeDiff file="${file}">\n\n\`\`\`diff\n${body}\n\`\`\`\n\n</CodeDiff>\n\n`;
const change = (file: string) => diff(file, "@@ -1,2 +1,2 @@\n first\n-before\n+after");
const [before, after] = ["first\nbefore\n", "first\nafter\n"];
const prose = (word: string) => Array.from({ length: 40 }, (_, n) => `${word} ${n}.\n\n`).join("");
const simple = `# Retries\n\n${change("a.txt")}`;
const mistake = '<CodeDiff fiel="a.txt">\n\n```diff\n+a\n```\n\n</CodeDiff>\n';
const badges = (page: Page) => page.locator("figcaption .live-standing").allTextContents();
const status = (page: Page) => page.locator(".live-status").innerText();

/** Reviews a plan in a real folder. The test fails if the page throws or breaks its CSP. */
async function open(source: string, files: Record<string, string> = { "a.txt": before }) {
  const cwd = await tempFolder({ "plan.mdx": source, ...files });
  const review = await startReview(["plan.mdx", "--repo", "."], { cwd });
  const context = await browser().newContext({ viewport: { width: 1280, height: 800 } });
  const errors: string[] = [];
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  const page = await context.newPage();
  page.on("pageerror", ({ message }) => errors.push(message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) errors.push(message.text());
  });
  await page.goto(review.url);
  await page.locator("h1").waitFor();
  const path = join(cwd, "plan.mdx");
  return { page, review, cwd, path, save: (text: string) => writeFile(path, text) };
}

test("a local image appears once its file does, beside a diagram", async () => {
  const diagram = "```mermaid\nflowchart LR\n  A-->B\n```";
  const { page, cwd } = await open(`${simple}![Dot](dot.svg)\n\n${diagram}\n`);
  const drawn = () =>
    page.locator("main img").evaluateAll((all) => all.map((image) => image.naturalWidth > 0));
  await expect.poll(drawn).toEqual([true]);
  expect(await page.locator("body").innerText()).toContain('Found the image "dot.svg"');

  await writeFile(
    join(cwd, "dot.svg"),
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
  );
  await expect.poll(drawn).toEqual([true, true]);
  expect(await page.locator("body").innerText()).not.toContain("Found the image");
});

test("a link opens its file beside the review, unless the file must not be shown", async () => {
  const outside = await tempFolder({ "far.txt": "hidden" });
  const refused = [".env", "key.txt", "alias", "out", "sub/.git/config", `${outside}/far.txt`];
  const links = refused.map((to) => `[x](${to})`).join(" ");
  const { page, review, cwd } = await open(`${simple}[Code](<src/a b.ts#L2-L3>) ${links}\n`, {
    "a.txt": before,
    "src/a b.ts": "one\n<b>two</b>\nthree\nfour\n",
    ".env": "hidden",
    "key.txt": `-----BEGIN PRIVATE ${"KEY"}-----\nhidden`,
    "sub/.git/config": "hidden",
    "unlinked.txt": "hidden",
  });
  await symlink(".env", join(cwd, "alias"));
  await symlink(join(outside, "far.txt"), join(cwd, "out"));
  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Code" }).click();
  const tab = await opened;
  await tab.locator("#linked").waitFor();
  expect(await tab.locator(".plan-linked").allTextContents()).toEqual(["<b>two</b>", "three"]);
  expect(page.url()).toBe(review.url);

  for (const to of [...refused, "unlinked.txt"]) {
    const url = new URL(tab.url());
    url.searchParams.set("to", to);
    const response = await fetch(url);
    expect([to, response.status]).toEqual([to, 404]);
    expect(await response.text()).not.toContain("hidden");
  }
});

const everyState = [
  `# States\n\n<blink>Old</blink>\n\n${["a", "b", "c", "d", "e"].map((n) => change(`${n}.txt`)).join("")}`,
  {
    "a.txt": before,
    "b.txt": after,
    "c.txt": "first\nsomething else\n",
    "d.txt": "\0",
    "e.txt": `1\n2\n3\n${before}`,
  },
] as const;

describe("the state of each diff", () => {
  test("is in words at the diff, with its problems, and totalled in the header", async () => {
    const { page } = await open(...everyState);
    expect(await badges(page)).toEqual([
      "Pending",
      "Applied",
      "Conflict",
      "Skipped since d.txt is a binary file",
      "Pending",
    ]);
    expect(await page.locator("header .live-totals li").allTextContents()).toEqual([
      "2 pending",
      "1 applied",
      "1 conflict",
      "1 skipped",
    ]);
    expect(await page.locator("figure .live-findings").allTextContents()).toEqual([
      "",
      "",
      expect.stringMatching(/^Error .*something else/),
      "",
      expect.stringMatching(/^Warning .*moved-lines/),
    ]);
    expect(await page.locator("header .live-problems").innerText()).toContain("dropped-tag");
  });

  test("follows the code, and leaves the diff's markup alone", async () => {
    const { page, cwd, review } = await open(simple);
    const figure = await page.locator("figure").elementHandle();
    await writeFile(join(cwd, "a.txt"), after);
    await expect.poll(() => badges(page)).toEqual(["Applied"]);
    await rm(join(cwd, "a.txt"));
    await expect.poll(() => badges(page)).toEqual(["Conflict"]);
    expect(await figure.evaluate((node) => node.isConnected)).toBe(true);
    // The checks in between found nothing new to announce.
    expect((await review.api("state")).body.version).toBe(3);
  });
});

describe("a save", () => {
  test("shows, however the editor makes it, with nothing in between", async () => {
    const { page, path, save, review } = await open(simple);
    await appendFile(path, "In place.\n");
    await page.getByText("In place.").waitFor();
    await writeFile(`${path}~`, `${simple}By rename.\n`);
    await rename(`${path}~`, path);
    await page.getByText("By rename.").waitFor();
    // How long the server waits for a file that is missing or empty is in watch-plan.test.ts.
    for (const [word, clear] of [
      ["Deleted", () => rm(path)],
      ["Emptied", () => save("")],
    ] as const) {
      await clear();
      await save(`# ${word}\n`);
      await expect.poll(() => page.title()).toBe(word);
    }
    expect((await review.api("state")).body.version).toBe(5);
  });

  test("keeps the view, the disclosures and the reader's place", async () => {
    const details = (text: string) =>
      `<details>\n<summary>Why</summary>\n\n${text}\n\n</details>\n\n`;
    const rest = `${prose("Before")}${change("a.txt")}${prose("After")}`;
    const { page, save } = await open(`# Retries\n\n${details("Because.")}${rest}`);
    await page.getByText("Why").click();
    await chooseView(page, "Split");
    const line = page.getByText("After 3.");
    const top = await scrollToMiddle(line);

    const other = "<details>\n<summary>How</summary>\n\nSo.\n\n</details>\n\n";
    await save(`# Retries\n\n${prose("New")}${other}${details("Since.")}${change("b.txt")}${rest}`);
    await page.getByText("Since.").waitFor();
    expect(await page.getByText("So.").isVisible()).toBe(false);
    expect(await shownViews(page)).toEqual(["Split", "Split"]);
    await expect.poll(async () => Math.abs((await boxOf(line)).top - top)).toBeLessThan(2);
  });

  test("keeps the reader's place inside a long diff that it changes", async () => {
    const lines = Array.from({ length: 300 }, (_, n) => `+line ${n} ${"wraps ".repeat(40)}`);
    const long = (all: string[]) =>
      diff("new.txt", `@@ -0,0 +1,${all.length} @@\n${all.join("\n")}`);
    const { page, save } = await open(`# Long\n\n${long(lines)}`);
    const line = codeCell(page, "line 200 ");
    const top = await scrollToMiddle(line);
    expect(Math.abs(top - 400)).toBeLessThan(50);
    await save(`# Longer\n\n${long([...Array(30).fill("+more"), ...lines])}`);
    await expect.poll(() => page.title()).toBe("Longer");
    await expect.poll(async () => Math.abs((await boxOf(line)).top - top)).toBeLessThan(2);
  });
});

test("an annotated lock file starts open, and its annotation stays put as context grows", async () => {
  const note = '<Annotation lines="2">Pinned.</Annotation>\n\n</CodeDiff>';
  const { page } = await open(`# Lock\n\n${change("a.lock").replace("</CodeDiff>", note)}`, {
    "a.lock": `zero\n${before}last\n`,
  });
  await page.getByRole("button", { name: "Show the whole file" }).click();
  await codeCell(page, "zero").waitFor();
  expect(await page.locator("tbody > tr:not(.h)").allTextContents()).toEqual(
    [/zero/, /first/, /before/, /after/, /Line 3.*Pinned/, /last/].map((text) =>
      expect.stringMatching(text),
    ),
  );
  expect(await badges(page)).toEqual(["Pending"]);
});

describe("a broken plan", () => {
  test("has its problems in the window, above the last good page, until it is mended", async () => {
    const good = `${simple}${prose("Text")}`;
    const { page, save, cwd } = await open(good);
    const line = page.getByText("Text 30.");
    await line.evaluate((node) => node.scrollIntoView({ block: "end" }));
    const { top } = await boxOf(line);
    await save(`# Other\n\n${mistake}`);
    const problem = page.getByRole("region", { name: "Problems" }).getByRole("listitem").first();
    await problem.waitFor();

    const { stdout } = await runInProcess(["check", "plan.mdx", "--format", "json"], { cwd });
    const { problems } = JSON.parse(stdout);
    const text = await page.locator(".live-broken").innerText();
    expect(problems.some(({ hint }) => hint)).toBe(true);
    for (const { line, column, message, hint = "" } of problems) {
      const parts = [`Line ${line}, column ${column}`, message, hint, '<CodeDiff fiel="a.txt">'];
      for (const part of parts) expect(text).toContain(part.replaceAll("`", ""));
    }
    expect((await boxOf(page.locator(".live-top"))).top).toBe(0);
    expect(Math.abs((await boxOf(line)).top - top)).toBeLessThan(2);

    await writeFile(join(cwd, "a.txt"), after);
    await expect.poll(() => badges(page)).toEqual(["Applied"]);
    await save(good);
    await problem.waitFor({ state: "detached" });
    expect(await status(page)).toMatch(/^Live/);
  });

  test("shows just its problems if it was never good", async () => {
    const { page, save } = await open(mistake);
    expect(await page.locator("h1").innerText()).toMatch(/^\d problems? in this plan$/);
    expect(await page.locator(".plan").count()).toBe(0);
    expect(await axeViolations(page)).toEqual([]);
    await save(simple);
    await expect.poll(() => page.locator("h1").allTextContents()).toEqual(["Retries"]);
  });
});

describe("what cannot be read", () => {
  test.each([
    [["missing.mdx"], "cannot read missing.mdx: no such file"],
    [["-"], "cannot follow <stdin>"],
    [["broken.mdx", "--repo", "nowhere"], "cannot read the folder nowhere"],
  ])("is exit 2 at the start: %j", async (args, message) => {
    const cwd = await tempFolder({ "broken.mdx": mistake });
    const result = await runInProcess(["review", "--no-open", ...args], { cwd });
    expect(result).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  });

  test("is said later, above the last good page, as is a lost server", async () => {
    const { page, path, save, review } = await open(simple);
    await rm(path);
    await expect
      .poll(() => status(page))
      .toMatch(/^Out of date: cannot read plan\.mdx: no such file/);
    expect(await badges(page)).toEqual(["Pending"]);
    await save(simple);
    await expect.poll(() => status(page)).toMatch(/^Live/);
    await review.stop();
    await expect.poll(() => status(page)).toMatch(/^Reconnecting… The server does not answer/);
    expect(await badges(page)).toEqual(["Pending"]);
  });

  test("points to the printed URL once another review has its port", async () => {
    const { page, review, cwd } = await open(simple);
    await review.stop();
    await startReview(["plan.mdx", "--port", new URL(review.url).port], { cwd });
    await expect
      .poll(() => status(page))
      .toBe("No access. Open the URL that plandiff review printed.");
    expect(await page.locator("h1").innerText()).toContain("Retries");
  });
});

describe("the page", () => {
  test("runs none of a plan's code, and keeps its text as text", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    const { page, save, cwd } = await open(`# \`${markup}\`\n\n${change("a.txt")}`, {
      "a.txt": `first\n${markup}\n`,
    });
    expect(await page.title()).toBe(markup);
    expect(await page.locator(".live-findings").innerText()).toContain(markup);
    await save(`{"${markup}",\nprocess.getBuiltinModule("fs").writeFileSync("ran", "")}\n`);
    await expect.poll(() => page.locator(".live-broken").innerText()).toContain(markup);
    expect(await page.locator("img").count()).toBe(0);
    await expect(readFile(join(cwd, "ran"))).rejects.toThrow("ENOENT");
  });

  test("aligns a table's columns under its CSP", async () => {
    const { page } = await open("# Table\n\n| a | b |\n| :-: | --: |\n| one | two |\n");
    expect(await styleOf(page.getByText("one"), "text-align")).toBe("center");
    expect(await styleOf(page.getByText("two"), "text-align")).toBe("right");
  });

  test("satisfies axe in both themes, good or broken, and fits a phone", async () => {
    const { page, save } = await open(...everyState);
    for (const isBroken of [false, true]) {
      if (isBroken) await save(mistake).then(() => page.locator(".live-broken").waitFor());
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        expect(await axeViolations(page)).toEqual([]);
      }
    }
    await page.setViewportSize({ width: 320, height: 640 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  });
});
