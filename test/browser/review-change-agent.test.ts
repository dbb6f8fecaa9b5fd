import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { standIns } from "../agents/stand-ins.ts";
import { tempFolder } from "../cli/run-cli.ts";
import { write } from "../cli/verify-setup.ts";
import { axeViolations } from "./chromium.ts";
import { changed, eventually, reviewOpener } from "./review-change-page.ts";

const openReview = reviewOpener();

async function withAgent(steps = [], args = [], files = {}) {
  const [cwd, agent] = await Promise.all([changed(files), standIns(steps)]);
  const opened = await openReview(cwd, { args: ["--agent", "claude", ...args], env: agent.env });
  const { page } = opened;
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const ask = async (question) => {
    await page.getByLabel("Question").fill(question);
    await press("Ask");
  };
  return { ...opened, cwd, agent, press, ask };
}

async function summaries(content) {
  const folder = await tempFolder({ "notes.json": JSON.stringify(content) });
  return ["--summaries", join(folder, "notes.json")];
}

describe("notes", () => {
  test("show their progress, author, cards and usage", async () => {
    const annotations = [{ side: "new", start: 1, end: 1, text: "Was `1`." }];
    const files = ["a.ts", "b.ts"].map((path) => ({ path, note: `On ${path}.`, annotations }));
    const { page, text, agent, pick, press } = await withAgent(
      [{ when: "For each file below", hold: true, answer: { files } }],
      ["--exclude", "c.ts"],
    );
    await eventually(() => text(".summary")).toContain("Writing notes: 0 of 2");
    expect(await text(".byline")).toBe("Agent: claude · snapshot only");
    agent.release();
    await eventually(() => text(".summary .prose")).toBe("The summary.");
    await eventually(() => text("[role=note]")).toMatch(/Line 1.*Was 1\./);
    expect(await text(".file-note")).toBe("On a.ts.\nOn b.ts.");
    await press("Usage");
    const row = (name) => page.locator("#usage tr", { hasText: name }).locator("td");
    await eventually(() => row("Calls").allTextContents()).toEqual(["2", "0", "2"]);
    expect(await row("Cache read").allTextContents()).toEqual(["60", "0", "60"]);
    await pick("c.ts");
    await eventually(() => text(".file:has-text('c.ts')")).toContain("Excluded from the agent");
  });

  test("that fail say why, above the diff", async () => {
    const { text } = await withAgent([{ error: "Out of credit" }]);
    await eventually(() => text(".errors")).toContain("Out of credit");
    expect(await text(".errors code")).toBe("a.ts");
    await eventually(() => text(".diff")).toContain("let a = 2");
  });

  test("stay text, as do paths, questions and answers", async () => {
    const markup = '<img src=x onerror="alert(1)">\u202e';
    const shown = markup.replace("\u202e", "<U+202E>");
    const path = `${markup}/${markup}.ts`;
    const entry = { note: markup, annotations: [{ lines: 1, text: markup }] };
    const answer = `${markup}\n- \`one\`\n\n\`\`\`ts\nif (a) {\n\n  <b>\n\`\`\`\nEnd.`;
    const { page, text, pick, press, ask } = await withAgent(
      [{ purpose: "chat", answer: { answer } }],
      await summaries({ summary: markup, files: { [path]: entry } }),
      { [path]: "new\n" },
    );
    await pick("<img");
    await press("Chat");
    await ask(markup);
    const places = ".frame-folder .frame-file .summary .file-note [role=note] .question .answer";
    for (const place of places.split(" ")) await eventually(() => text(place)).toContain(shown);
    expect(await text(".answer p")).toBe(`${shown}\n- one\nEnd.`);
    expect(await text(".answer pre")).toBe("if (a) {\n\n  <b>");
    expect(await page.locator("img, .answer b").count()).toBe(0);
  });
});

describe("chat", () => {
  test("survives moving, is stopped by its button, and goes stale", async () => {
    const { page, review, cwd, agent, text, pick, press, ask } = await withAgent([
      { purpose: "chat", when: "Forever?", delayMs: 180_000 },
      { purpose: "chat", hold: true },
    ]);
    await page.keyboard.press("c");
    await ask("Why?");
    await eventually(() => text(".log")).toContain("claude is answering…");
    await pick("b.ts");
    await eventually(() => text(".log")).toContain("Ask about b.ts");
    await press("Whole review");
    agent.release();
    await press("a.ts");
    await eventually(() => text(".answer")).toContain("The answer.");

    await ask("Forever?");
    await press("Stop");
    await eventually(() => text(".outcome")).toBe("Stopped.");
    await page.keyboard.type("just half");
    write(cwd, { "c.ts": "moved on\n" });
    await eventually(() => text(".stale")).toBe(
      "Stale About a.ts in an earlier version of the change",
    );
    await page.keyboard.type(" typed\n");
    await eventually(() => text(".thread:not([data-stale])")).toContain("just half typed");
    await press("New thread");
    await ask("Anew?");
    const questions = async () =>
      (await review.api("chat")).body.threads.map(({ turns }) => turns.map((it) => it.question));
    await eventually(questions).toEqual([["Why?", "Forever?"], ["just half typed"], ["Anew?"]]);
  });

  test("waits while the snapshot is corrupt or the capture fails", async () => {
    const output = join(await tempFolder(), "snapshot.json");
    const { page, review, cwd, agent, text, press } = await withAgent([], ["--output", output]);
    await press("Chat");
    await page.getByLabel("Question").fill("Kept?");
    const look = async () => [
      await text(".live-status"),
      await text("#chat-notice"),
      await page.getByRole("button", { name: "Ask", exact: true }).isEnabled(),
    ];
    const waiting = (cause) => [expect.stringMatching(cause), expect.stringMatching(cause), false];
    // The server mends the file within two seconds, so it is damaged until the page is seen to know.
    await eventually(async () => {
      writeFileSync(output, "{ corrupt");
      await review.api("state");
      return look();
    }).toEqual(waiting(/damaged/));
    await eventually(look).toEqual(["Live", "", true]);

    renameSync(join(cwd, ".git"), join(cwd, "aside"));
    await eventually(look).toEqual(waiting(/git/));
    await page.keyboard.press("Enter");
    renameSync(join(cwd, "aside"), join(cwd, ".git"));
    await eventually(look).toEqual(["Live", "", true]);
    // Safari sends this for the Enter that confirms an input method. Sending would prevent its default.
    const isLeftAlone = await page.locator("#question").evaluate((box) => {
      const init = { key: "Enter", keyCode: 229, bubbles: true, cancelable: true };
      return box.dispatchEvent(new KeyboardEvent("keydown", init));
    });
    expect(isLeftAlone).toBe(true);
    expect(agent.calls("chat")).toEqual([]);
    await page.keyboard.press("Enter");
    await eventually(() => text(".thread")).toMatch(/Kept\?.*The answer\./);
  });

  test("says how to turn it on, where the notes come from a file", async () => {
    const args = await summaries({ summary: "By hand." });
    const { page, text } = await openReview(await changed(), { args });
    await page.keyboard.press("c");
    await eventually(() => text("#chat-notice")).toContain("--agent claude");
    expect(await text(".summary")).toBe("SummaryFrom the notes fileBy hand.");
  });
});

test("axe finds nothing in either theme, and a phone never scrolls sideways", async () => {
  const entry = { note: "A `note`.", annotations: [{ lines: 1, text: "A card." }] };
  const { page, text, title, pick, press, ask } = await withAgent(
    [{ purpose: "chat", answer: { answer: `Like so:\n\`\`\`\n${"wide".repeat(60)}\n\`\`\`` } }],
    await summaries({ files: { "a.ts": entry } }),
    { [`${"folder/".repeat(12)}${"long".repeat(20)}.ts`]: "new\n" },
  );
  await press("Chat");
  await ask("How?");
  await eventually(() => text(".answer")).toContain("Like so");
  await eventually(() => text(".summary")).toContain("The summary.");
  await press("Usage");
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await axeViolations(page)).toEqual([]);
  }
  await page.keyboard.press("Escape");

  await page.setViewportSize({ width: 320, height: 640 });
  const check = async () => {
    expect(await axeViolations(page)).toEqual([]);
    const wide = await page
      .locator("html, header, .live-bar, .frame-tree, .log")
      .evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length);
    expect(wide).toBe(0);
  };
  await check();
  await press("Usage");
  await press("Usage");
  expect(await page.locator("#usage").isVisible()).toBe(false);
  await press("Close chat");
  await press("Files");
  await check();
  await pick("longlong");
  await page.locator(".plandiff", { hasText: "longlong" }).waitFor();
  await eventually(title).toContain("longlong");
  await check();
});
