import { mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Snapshot } from "@plandiff/core";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Agent } from "../agent.ts";
import { openNotes } from "./live-notes.ts";
import { openNoteCache } from "./note-cache.ts";

function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "plandiff-notes-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const changeOf = (lines: Record<string, string>) =>
  ({
    files: Object.entries(lines).map(([path, line]) => ({
      ...{ path, status: "modified", added: 1, removed: 1, binary: false },
      patch: `--- a/x\n+++ b/x\n@@ -1 +1 @@\n-old\n+${line}\n`,
    })),
  }) as Snapshot;

/** Notes from an agent that gives each file's added line as its note. */
async function setUp(content?: unknown) {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const summaries = join(tempFolder(), "notes.json");
  const save = (value: unknown) =>
    writeFileSync(summaries, typeof value === "string" ? value : JSON.stringify(value));
  if (content !== undefined) save(content);
  const script = { calls: [] as string[], fails: false, during: () => {} };
  const ask = async ({ prompt }: { prompt: string }) => {
    const files = [...prompt.matchAll(/^=== "(.*?)".*?\+\|(.*?)$/gms)].map(([, path, note]) => ({
      path,
      note,
      annotations: [],
    }));
    script.calls.push(files.map(({ note }) => note).join() || "summary");
    script.during();
    script.during = () => {};
    if (script.fails) return { ok: false, reason: "down" };
    return { ok: true, value: { files, summary: "Sum." } };
  };
  const live = await openNotes({
    agent: { ask } as unknown as Agent,
    summaries,
    isExcluded: ({ path }) => path === "secret",
    onChange() {},
    signal: new AbortController().signal,
  });
  const wait = async (seconds: number) => {
    vi.advanceTimersByTime(seconds * 1000);
    await live.reload();
    await live.settled();
  };
  const show = (lines: Record<string, string>, seconds = 0) => {
    live.update(changeOf(lines));
    return wait(seconds);
  };
  const notes = () => live.current().files.map(({ note }) => note);
  const text = () => readFileSync(summaries, "utf8");
  return { live, script, save, wait, show, notes, text };
}

test("a note is found however its path is spelled, and one on no file is reported", async () => {
  const files = {
    "./a": "By hand.",
    "src\\b": "On Windows.",
    typo: "Lost.",
    other: { note: "For another change.", hash: "1" },
  };
  const { live, script, show, notes } = await setUp({ files });
  await show({ a: "a0", "src/b": "b0" });
  expect([notes(), script.calls]).toEqual([["By hand.", "On Windows."], ["summary"]]);
  expect(live.warnings()).toEqual([
    "left out the note on `typo`: the change has no file of that name",
  ]);
});

test("a file that is being edited waits until it is still", async () => {
  const { live, script, show, wait, notes } = await setUp();
  await show({ a: "a0", b: "b0" });
  for (let edit = 1; edit <= 10; edit++) await show({ a: `a${edit}`, b: "b0" }, 2);
  expect([notes(), live.current().summary]).toEqual([["b0"], undefined]);
  await wait(4);
  expect(script.calls).toEqual(["a0,b0", "summary", "a10", "summary"]);
  const current = live.current();
  await wait(2);
  expect(live.current()).toBe(current);
});

test("an answer about a patch that has changed meanwhile is not attached", async () => {
  const { live, script, show, wait, notes } = await setUp();
  script.during = () => live.update(changeOf({ a: "a1", b: "b0" }));
  await show({ a: "a0", b: "b0" });
  expect(notes()).toEqual(["b0"]);
  await wait(5);
  expect(script.calls).toEqual(["a0,b0", "a1", "summary"]);
});

test("a failure keeps earlier notes, and is tried again twice, slowly", async () => {
  const { live, script, show, wait, notes } = await setUp();
  await show({ a: "a0" });
  script.fails = true;
  await show({ a: "a0", b: "b0" }, 5);
  expect(notes()).toEqual(["a0"]);
  expect(live.status().errors).toEqual(["no note for `b`: down", "no summary: down"]);
  const tries = [];
  for (const seconds of [58, 2, 298, 2, 9999]) {
    await wait(seconds);
    tries.push(script.calls.filter((call) => call === "b0").length);
  }
  expect(tries).toEqual([1, 2, 2, 3, 3]);
});

test("an agent that fails twice in a row is not given the other batches", async () => {
  const { live, script, show, wait } = await setUp();
  script.fails = true;
  await show(Object.fromEntries(Array.from({ length: 100 }, (_, index) => [index, "x"])));
  await wait(2);
  expect(script.calls).toHaveLength(2);
  expect(live.status()).toEqual({ errors: ["no note for `0` and 99 other files: down"] });
});

test("a write keeps all that a person wrote", async () => {
  const files = { secret: "Mine.", elsewhere: { note: "Also.", by: "me" } };
  const { script, save, show, notes, text } = await setUp({ team: [1], summary: "Ours.", files });
  await show({ a: "a0", b: "b0", secret: "s", ["__proto__"]: "p" });
  expect([script.calls, notes()]).toEqual([["a0,b0,p"], ["a0", "b0", "Mine.", "p"]]);
  save(text().replace('"a0"', '"Edited.", "by": "me"'));
  await show({ a: "a1", b: "b1" }, 5);
  expect(JSON.parse(text())).toMatchObject({
    team: [1],
    summary: "Ours.",
    files: { ...files, a: { note: "a1", by: "me" }, b: { note: "b1" } },
    outdated: [{ path: "a", note: "Edited." }],
  });
  expect(text()).toContain('"__proto__"');
});

test.each(['{ "files": ', '{ "schemaVersion": 2 }', ""])(
  "a file saved as %j is left alone until it is mended",
  async (broken) => {
    const { live, script, save, show, wait, notes, text } = await setUp({
      files: { a: "Mine." },
    });
    script.during = () => save(broken);
    await show({ a: "a0", b: "b0" });
    expect([text(), notes()]).toEqual([broken, ["Mine.", "b0"]]);
    expect(live.status().errors).toEqual([expect.stringContaining("cannot read the notes")]);
    save({ files: { a: "Mended." } });
    await wait(2);
    expect(JSON.parse(text()).files).toMatchObject({ a: "Mended.", b: { note: "b0" } });
    expect([live.status().errors, script.calls]).toEqual([[], ["b0", "summary"]]);
  },
);

test.each([
  ['{ "name": "a-package" }', "expected an object with `summary` or `files`"],
  ['{ "files": [] }', "expected `files` to be an object"],
  ['{ "files": { "a": "1", "a": "2" } }', "one object has `a` twice"],
  ['{ "files": { "a": { "notes": "x" } } }', "in `a`: expected `note` or `annotations`"],
  [
    '{ "files": { "a": { "annotations": [{ "lines": "L8", "text": "x" }] } } }',
    "in `a`, at annotations[0].lines: expected a line or a range",
  ],
])("%s stops a start", async (content, message) => {
  await expect(setUp(content)).rejects.toThrow(message);
});

test("a full cache loses what was used longest ago, and a damaged entry is a miss", async () => {
  const folder = tempFolder();
  const entry = { note: "n", annotations: [] };
  const save = (hash: string) => openNoteCache(folder, 2).save([[{ hash }, entry]]);
  for (const [index, hash] of ["a", "b"].entries()) {
    await save(hash);
    utimesSync(join(folder, `${hash}.json`), index, index);
  }
  await openNoteCache(folder).load([{ hash: "a" }]);
  await save("c");
  expect(readdirSync(folder)).toEqual(["a.json", "c.json"]);
  writeFileSync(join(folder, "c.json"), "{");
  const cache = openNoteCache(folder);
  await cache.load([{ hash: "a" }, { hash: "c" }]);
  expect([cache.find({ hash: "a" }), cache.find({ hash: "c" })]).toEqual([entry, undefined]);
});
