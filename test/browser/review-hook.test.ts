import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { exitedWith, markdownPlan, presentedBy, session } from "../cli/hook-setup.ts";
import { axeViolations, browserForFile } from "./chromium.ts";
import { button } from "./review-comments-page.ts";

const browser = browserForFile();
const [plan, newer] = [markdownPlan(), markdownPlan("two", "II")];

/** A line of Claude Code's transcript. */
const entry = (block: object) =>
  `${JSON.stringify({ message: { content: [block] }, timestamp: new Date().toISOString() })}\n`;
const call = (id: string, name = "ExitPlanMode") => entry({ type: "tool_use", id, name });
const result = (id: string) => entry({ type: "tool_result", tool_use_id: id, is_error: true });

test.each([
  [
    "its prompt is accepted",
    "The plan was answered in Claude Code.",
    (it) => it.feed(exitedWith({ plan })),
  ],
  [
    "its prompt is refused",
    "The plan was answered in Claude Code.",
    (it) => appendFileSync(it.transcript, result("now")),
  ],
  [
    "it presents a new plan",
    "The agent has presented a new plan.",
    (it) => it.open(presentedBy({ plan: newer })),
  ],
  [
    "its file changes",
    "The plan's file has changed since it was presented.",
    (it) => writeFileSync(it.planFilePath, newer),
  ],
])("Claude Code's review ends, and says why, when %s", async (_, reason, act) => {
  const it = await session();
  const [planFilePath, transcript] = ["p.md", "t.jsonl"].map((name) => join(it.env.HOME, name));
  writeFileSync(planFilePath, plan);
  writeFileSync(transcript, call("earlier") + result("earlier") + call("now"));
  const review = await it.open({ ...presentedBy({ planFilePath }), transcript_path: transcript });
  appendFileSync(transcript, call("other", "Read") + result("other"));
  const context = await browser().newContext({ viewport: { width: 1280, height: 600 } });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(review.url);
  await button(page, "Finish review").waitFor();
  expect(await axeViolations(page)).toEqual([]);
  const status = () => page.locator(".live-status").innerText();
  expect(await status()).toBe("Live");

  await act({ ...it, planFilePath, transcript });
  expect(await review.ended()).toBeUndefined();
  await expect.poll(status).toBe(`This review has ended. ${reason} Your comments are kept.`);
  expect(await button(page, "Finish review").count()).toBe(0);
  expect(await axeViolations(page)).toEqual([]);
});
