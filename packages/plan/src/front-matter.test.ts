import { describe, expect, it } from "vitest";
import { frontMatterOf } from "./front-matter.ts";
import { readPlan } from "./read-plan.ts";

describe.each([false, true])("frontMatterOf, with standalone %s", (standalone) => {
  it.each([
    [
      "title: 1.10\nstatus: draft\ndate: 2026-01-02",
      { title: "1.10", status: "draft", date: "2026-01-02" },
    ],
    ['status: "abandoned" # no time\nother: x', { status: "abandoned" }],
    ["author: [core, docs]\nowner:\n  team: x", { author: "core, docs" }],
    ["title: Plan: {retries}\nstatus: done", { title: "Plan: {retries}", status: "done" }],
    ["title: café\nstatus:", { title: "café" }],
    ["title: *missing\nstatus: done", { title: "*missing", status: "done" }],
    ["just text", {}],
  ])("reads %j", async (yaml, expected) => {
    const text = `---\n${yaml}\n---\n\nText.\n`;
    for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
      expect(frontMatterOf(await readPlan(saved, { standalone }))).toEqual(expected);
    }
  });
});
