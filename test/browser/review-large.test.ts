import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { runInProcess } from "../cli/run-in-process.ts";
import { git, planFor, write } from "../cli/verify-setup.ts";
import {
  button,
  line,
  planPath,
  reviewerOpener,
  say,
  startOn,
  thread,
} from "./review-comments-page.ts";

const reviewer = reviewerOpener();
const run = (word: string, count: number) =>
  Array.from({ length: count }, (_, n) => `${word} ${n + 1};`);
const marked = (marker: string, lines: string[]) =>
  lines.map((text) => `${marker}${text}\n`).join("");
const [before, after, rest] = [run("before", 1600), run("after", 1600), run("rest", 40)];
const diff = `@@ -1,1600 +1,1600 @@\n${marked("-", before)}${marked("+", after)}@@ -1620 +1620 @@\n-rest 20;\n+last;\n`;

test.each(["live", "mailed"])(
  "a large %s page skips what is out of sight, and takes comments",
  async (kind) => {
    const { cwd, open, visit } = await reviewer();
    write(cwd, { "long.js": marked("", [...before, ...rest]) });
    git(cwd, ["add", "long.js"]);
    git(cwd, ["commit", "-m", "Add long.js"]);
    write(cwd, {
      [planPath]: `# Long\n\n${planFor("long.js", diff).replace('.js"', '.js" showLineNumbers')}`,
    });
    await runInProcess(["build", planPath, "--review", "-o", ".git/p.html"], { cwd });
    const page =
      kind === "live"
        ? (await open()).page
        : await visit(pathToFileURL(join(cwd, ".git/p.html")).href);
    await page.locator(".frame-unfold").click();

    const isLaidOut = (text: string) =>
      line(page, text).evaluate((cell) => cell.checkVisibility({ contentVisibilityAuto: true }));
    await expect.poll(() => isLaidOut("before 1;")).toBe(true);
    await expect.poll(() => isLaidOut("after 1200;")).toBe(false);

    // A change that is longer than a group of rows is still shown side by side.
    await button(page, "Split").click();
    await startOn(page, "after 1200;");
    expect(await line(page, "after 1200;").locator("..").innerText()).toContain("before 1200;");
    await say(page, "Why?");
    await thread(page, "Why?").waitFor();
    const { top, bottom } = await thread(page, "Why?").evaluate((card) =>
      card.getBoundingClientRect().toJSON(),
    );
    expect(top).toBeGreaterThan(0);
    expect(bottom).toBeLessThan(900);

    const gaps = page
      .locator(".pd-split .h", { hasText: "-1620" })
      .getByRole("button", { name: "Show 19 lines of context" });
    expect(await gaps.count()).toBe(kind === "live" ? 1 : 0);
  },
);
