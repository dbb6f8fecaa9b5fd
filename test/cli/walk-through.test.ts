import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./npm-project.ts";
import { startReview } from "./review-server.ts";

const read = (path: string) =>
  readFileSync(new URL(`../../site/src/${path}`, import.meta.url), "utf8");

/** A page from one heading to another, both of which it must have. */
function part(page: string, from: string, to: string): string {
  const text = read(`content/docs/${page}.mdx`);
  const [start, end] = [text.indexOf(`\n## ${from}`), text.indexOf(`\n${to}`)];
  expect(start, from).toBeGreaterThan(0);
  expect(end, to).toBeGreaterThan(start);
  return text.slice(start, end);
}

/** What the text has its reader do, in order: save a file that has a title, or run a command. */
function stepsOf(text: string) {
  const blocks =
    /^<Example name="(\w+)".* title="(.+)"|^```(\w+)(?: title="(.+)")?\n([\s\S]+?)^```$/gm;
  return [...text.matchAll(blocks)].flatMap(([, example, examplePath, language, path, body]) => {
    if (example) return [{ path: examplePath, text: read(`examples/${example}.mdx`) }];
    if (path) return [{ path, text: body }];
    return language === "sh"
      ? body
          .trim()
          .split("\n")
          .map((command) => ({ command }))
      : [];
  });
}

/** A repository in which the reader has just installed plandiff, and has committed nothing of it. */
async function reader() {
  const { cwd, shell, must, write } = await project();
  must("git rm -q .gitignore; git rm -q --cached package.json package-lock.json");
  must("git commit -m Uninstall; git config user.name Reviewer; mkdir src");
  return {
    cwd,
    shell,
    /** Takes the steps, with `review` as the person in the browser, and gives the last output. */
    async follow(text: string, review) {
      let last = "";
      for (const step of stepsOf(text)) {
        if (step.path) {
          write(step.path, step.text);
          continue;
        }
        const reviewArgs = step.command.match(/^(?:npx )?plandiff review (.+)/)?.[1];
        if (reviewArgs) {
          const page = await startReview(reviewArgs.split(" "), { cwd });
          await review(page);
          last = (await page.ended()).stdout.replace(`${page.url}\n`, "");
          continue;
        }
        const { status, output } = shell(step.command.replace(/^plandiff/, "npx plandiff"));
        expect(status, `${step.command}\n${output}`).toBe(0);
        last = output;
      }
      return last;
    },
  };
}

const give = (verdict: string) => async (page) => {
  const { revision } = (await page.api("state")).body;
  const request = { id: "verdict-1", verdict, comment: "", revision };
  expect((await page.api("comments/verdict", request)).status).toBe(200);
};

const gettingStarted = () => part("getting-started", "Write a plan", "Next, ");

test("Getting started and the walk-through lead from an installed package to a passed gate", async () => {
  const { cwd, shell, follow } = await reader();
  const walkThrough = part("guides/verify", "1. ", "## What `verify --fix` repairs");
  const gate = await follow(gettingStarted() + walkThrough, give("approved"));

  expect(gate).toBe(walkThrough.match(/^```text\n(.+?)^```$/ms)[1]);
  expect(readFileSync(join(cwd, "plans/queue.html"), "utf8")).toContain("gateway timeout");
  expect(shell("git show HEAD:src/queue.ts").output).toContain("retries = 5;\n  backoffMs = 200;");
  expect(shell("git status --porcelain").output).toBe("");
});

test("a request for changes is printed as the manual shows it, and can be answered", async () => {
  const { shell, follow } = await reader();
  await follow(gettingStarted() + part("guides/verify", "1. ", "## 3. "));

  const asking = part("guides/author", "Ask for a verdict", "## Revise and answer");
  const printed = await follow(asking, async (page) => {
    const quote = ["  retries = 5;"];
    const anchor = {
      type: "lines",
      path: "src/queue.ts",
      side: "new",
      quote,
      before: "",
      after: "",
    };
    const text = "Five tries take longer than the gateway allows.";
    await page.api("comments", { type: "add", id: "3f9a1c07", anchor, text });
    await give("changes-requested")(page);
  });
  const timeless = (text: string) => text.replace(/, at \S+/, "").trim();
  expect(timeless(printed)).toBe(timeless(asking.match(/^````md\n(.+?)^````$/ms)[1]));

  await follow(part("guides/author", "Revise and answer", "## What approved means"));
  const { output } = shell("npx plandiff comments plans/queue.mdx --format json");
  expect(JSON.parse(output).threads).toEqual([]);
});
