import { renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { standIns } from "../agents/stand-ins.ts";
import { tempFolder } from "../cli/run-cli.ts";
import { noPoll } from "../cli/start-server.ts";
import { before, git, planFor, tempRepository, write } from "../cli/verify-setup.ts";
import { axeViolations, frames, scrollToMiddle } from "./chromium.ts";
import { changed, eventually, reviewOpener } from "./review-change-page.ts";

const openReview = reviewOpener();

const lines = (name, count) =>
  Array.from({ length: count }, (_, at) => `const ${name}${at} = ${at};\n`).join("");

async function withChat(steps = [], files = {}, options = {}) {
  const [cwd, agent] = await Promise.all([changed(files), standIns(steps)]);
  const opened = await openReview(cwd, { args: ["--agent", "claude"], env: agent.env, ...options });
  const { page } = opened;
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const question = page.getByLabel("Question");
  const ask = (text) => question.fill(text).then(() => press("Ask"));
  await press("Chat");
  return { ...opened, cwd, agent, press, question, ask };
}

/** Checks the page as it is now in both themes, and in a phone's window. */
async function expectAccessible(page) {
  const size = page.viewportSize();
  expect(await axeViolations(page)).toEqual([]);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 360, height: 640 });
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(size);
}

async function isInWindow(locator) {
  const { y } = await locator.boundingBox();
  return y >= 0 && y < locator.page().viewportSize().height;
}

describe("the bar", () => {
  test("names a plan's repository, and leads to a conflict that is out of view", async () => {
    const cwd = await tempRepository({ a: before });
    write(cwd, { "plan.mdx": `# Plan\n\n${"Text.\n\n".repeat(80)}${planFor("a")}` });
    const { page, text, status } = await openReview(cwd, { args: ["plan.mdx"] });
    write(cwd, { a: before.replace("two", "too") });
    await eventually(status).toBe("Live 1 conflict");
    expect(await text(".live-repository")).toBe(`against ${basename(cwd)}`);
    await page.getByRole("status").getByRole("link", { name: "1 conflict" }).click();
    await eventually(() => isInWindow(page.locator(".live-findings li"))).toBe(true);
    await expectAccessible(page);
    write(cwd, { a: before });
    await eventually(status).toBe("Live");
  });

  test("leads to a broken notes file, or to a note on a file that is not there", async () => {
    const notes = join(await tempFolder({ "notes.json": "{}" }), "notes.json");
    const cwd = await changed({ "long.ts": lines("line", 200) });
    const { page, text, status, pick } = await openReview(cwd, { args: ["--summaries", notes] });
    await pick("long.ts");
    writeFileSync(notes, "{ broken");
    await eventually(status).toBe("Live 1 problem with the notes");
    await page.getByRole("status").getByRole("link").click();
    await eventually(() => isInWindow(page.getByText("it is not JSON"))).toBe(true);
    await expectAccessible(page);

    writeFileSync(notes, JSON.stringify({ files: { "./a.ts": "Found.", "bb.ts": "Lost." } }));
    await eventually(() => text(".file-note")).toBe("Found.");
    expect(await text(".errors li")).toBe(
      "left out the note on bb.ts: the change has no file of that name",
    );
  });

  test("says that the agent has failed", async () => {
    const { status } = await withChat([{ error: "Out of credit" }]);
    await eventually(status).toBe("Live 1 problem with the notes");
  });
});

describe("the chat", () => {
  test("shows no work under way once the server has stopped", async () => {
    const { page, review, text, ask } = await withChat([{ hold: true }]);
    await ask("Why?");
    await eventually(() => text("main")).toMatch(/Writing notes.*claude is answering…/s);
    await review.stop();
    await eventually(() => text(".outcome")).toMatch(/^No answer: .*server|^Stopped/);
    await eventually(() => text("main")).not.toMatch(/Writing notes|on its way/);
    expect(await page.locator(".spinner").count()).toBe(0);
    await expectAccessible(page);
  });

  test("starts a new thread on each file where that was asked for, also after a reload", async () => {
    const { page, agent, text, pick, press, ask } = await withChat();
    for (const name of ["a.ts", "b.ts"]) {
      await pick(name);
      await ask(`First on ${name}?`);
      await eventually(() => text(".thread")).toMatch(`First on ${name}?claudeThe answer.`);
      await press("New thread");
    }
    await page.reload();
    await pick("a.ts");
    await press("Chat");
    await ask("Anew?");
    await eventually(() => agent.calls("chat")).toHaveLength(3);
    expect(agent.calls("chat")[2].stdin).not.toContain("First on");
  });

  test("keeps a draft with its file, and with the review once that file has left", async () => {
    const { cwd, review, names, pick, press, question } = await withChat(
      [],
      { "new.ts": "new\n" },
      noPoll,
    );
    const draft = () => question.inputValue();
    await pick("new.ts");
    await question.fill("Half typed");
    await pick("b.ts");
    await eventually(draft).toBe("");
    await question.fill("On b");
    await press("new.ts (draft)");
    await eventually(draft).toBe("Half typed");

    renameSync(join(cwd, "new.ts"), join(cwd, "0.ts"));
    write(cwd, { "b.ts": "let b = 1;\n" });
    await review.check();
    await eventually(names).toEqual(["0.ts", "a.ts", "c.ts"]);
    await eventually(draft).toBe("Half typed");
    await press("Whole review");
    await eventually(draft).toBe("On b");
  });

  test("says when a question went with excerpts only", async () => {
    const { page, text, press, ask } = await withChat([], { "huge.ts": lines("line", 1500) });
    await ask("On a?");
    await eventually(() => text(".answer")).toContain("The answer.");
    expect(await text(".omitted")).toBe("");
    await press("Whole review");
    await ask("On all?");
    await eventually(() => text(".omitted")).toBe(
      "Sent with excerpts only: the diff of 1 file did not fit.",
    );
    expect(await axeViolations(page)).toEqual([]);
  });
});

test.each(["tracked", "new"])("the reader stays in a %s file that is renamed", async (kind) => {
  const others = { "a.ts": lines("a", 90), "n.ts": lines("n", 90) };
  const cwd = await tempRepository(kind === "new" ? { x: "\n" } : { "m.ts": lines("old", 400) });
  write(cwd, { ...others, "m.ts": lines("old", kind === "new" ? 0 : 400) + lines("line", 120) });
  // A check that overlapped the rename could find the file under neither name.
  const { page, review, title, names, pick } = await openReview(cwd, noPoll);
  await pick("m.ts");
  const line = page.locator("td.c:visible", { hasText: "line60 " });
  const top = await scrollToMiddle(line);
  if (kind === "new") renameSync(join(cwd, "m.ts"), join(cwd, "z.ts"));
  else git(cwd, ["mv", "m.ts", "z.ts"]);
  await review.check();
  await eventually(names).toEqual(["a.ts", "n.ts", "z.ts"]);
  await frames(page);
  expect(await title()).toBe("z.ts");
  await eventually(async () => Math.abs((await line.boundingBox()).y - top)).toBeLessThan(60);
});
