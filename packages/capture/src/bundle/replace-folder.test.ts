import * as fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { replaceFolder } from "./replace-folder.ts";

const hooks = { beforeRename: undefined };

// Test files share their modules, so `vi.mock` would miss one that is loaded already.
beforeAll(() => {
  const { rename } = fs.promises;
  const spy = vi.spyOn(fs.promises, "rename").mockImplementation(async (from, to) => {
    await hooks.beforeRename?.();
    return rename(from, to);
  });
  syncBuiltinESMExports();
  return () => {
    spy.mockRestore();
    syncBuiltinESMExports();
  };
});

let parent: string;
let out: string;
beforeEach(() => {
  parent = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "plandiff-")));
  out = join(parent, "out");
  hooks.beforeRename = undefined;
});
afterEach(() => fs.rmSync(parent, { recursive: true, force: true }));

const bundle = (label: string) => ({
  "changed-files.json": JSON.stringify({ schemaVersion: 1, status: "", files: [{ path: label }] }),
  [`files/${label}`]: label,
  "patch.diff": label,
});

function write(label: string, { to = out, meanwhile = async () => {} } = {}) {
  return replaceFolder({ out: to }, [], async (staging) => {
    await meanwhile();
    fs.mkdirSync(join(staging.out, "files"), { recursive: true });
    for (const [name, text] of Object.entries(bundle(label))) {
      fs.writeFileSync(join(staging.out, name), text);
    }
  });
}

function expectOnly(label: string) {
  const files = Object.keys(bundle(label));
  expect(fs.readdirSync(parent)).toEqual(["out"]);
  expect(fs.readdirSync(out, { recursive: true }).sort()).toEqual([...files, "files"].sort());
  expect(files.map((name) => fs.readFileSync(join(out, name), "utf8"))).toEqual(
    Object.values(bundle(label)),
  );
}

/** Starts a run and holds it before one of its renames. If it is never resumed, it is as if killed. */
async function writeUntil(label: string, renames: number) {
  let resume: () => void;
  let count = 0;
  const held = new Promise<void>((onHeld) => {
    hooks.beforeRename = () => {
      if (count++ !== renames) return undefined;
      onHeld();
      return new Promise<void>((resolve) => {
        resume = resolve;
      });
    };
  });
  const run = write(label);
  await Promise.race([held, run]);
  hooks.beforeRename = undefined;
  return () => {
    resume();
    return run;
  };
}

// Three entries move out, their folder is renamed, and three move in.
const steps = [0, 1, 2, 3, 4, 5, 6];
const fail = () => Promise.reject(new Error("stopped"));

test.each(steps)("after a kill at step %i of the swap, a whole bundle comes back", async (step) => {
  await write("first");
  await writeUntil("killed", step);
  expect(fs.existsSync(join(out, "changed-files.json"))).toBe(step === 0);
  await expect(write("failed", { meanwhile: fail })).rejects.toThrow("stopped");
  expectOnly(step <= 3 ? "first" : "killed");
});

test.each(steps)(
  "a kill at step %i, and another while it is repaired, block nothing",
  async (step) => {
    for (let second = 0; second < 12; second++) {
      await write("first");
      await writeUntil("killed", step);
      await writeUntil("killed too", second);
      await write("last");
      expectOnly("last");
    }
  },
);

test("a killed run leaves nothing beside a new folder, once another has run", async () => {
  await writeUntil("killed", 0);
  expect(fs.existsSync(out)).toBe(false);
  await write("last");
  expectOnly("last");
});

test("the user's file is still refused and kept after a kill", async () => {
  await write("first");
  await writeUntil("killed", 5);
  fs.writeFileSync(join(out, "notes.txt"), "mine");
  await expect(write("last")).rejects.toThrow("it holds notes.txt");
  expect(fs.readFileSync(join(out, "notes.txt"), "utf8")).toBe("mine");
});

test.each(steps)("a rename that fails at step %i leaves the earlier bundle", async (step) => {
  await write("first");
  let count = 0;
  hooks.beforeRename = () => (count++ === step ? fail() : undefined);
  await expect(write("failed")).rejects.toThrow("stopped");
  expectOnly("first");
});

test.each(steps)("a run that is overtaken at step %i says so", async (step) => {
  await write("first");
  const resume = await writeUntil("loser", step);
  await write("winner");
  await expect(resume()).rejects.toThrow("another capture started writing to it");
  expectOnly("winner");
});

test.each([true, false])("so does one that is still capturing (new folder: %s)", async (isNew) => {
  if (!isNew) await write("first");
  await expect(write("loser", { meanwhile: () => write("winner") })).rejects.toThrow(
    "another capture started writing to it",
  );
  expectOnly("winner");
});

test("captures into neighbouring folders leave each other alone", async () => {
  await write("one", { meanwhile: () => write("two", { to: join(parent, "other") }) });
  expect(fs.readdirSync(parent).sort()).toEqual(["other", "out"]);
});
