import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { before, planFor, tempRepository, write } from "./verify-setup.ts";

async function amended() {
  const cwd = await tempRepository({ a: before, "plans/p.mdx": planFor("a") });
  write(cwd, {
    a: before.replace("two", "deux"),
    "plans/p.mdx": planFor("a").replace("+2", "+deux"),
  });
  return (...flags) => runInProcess(["gate", "--since", "base", ...flags], { cwd });
}

test.each(["pretty", "github", "json", "sarif"])(
  "the %s report has the plan's line and the amendment",
  async (format) => {
    const { code, stdout } = await (await amended())("--format", format);
    expect(code).toBe(1);
    expect(stdout).toMatch(/amended +plans\/p\.mdx|"action": "amended"/);
    expect(stdout).toMatch(/amended-plan.*-2.*\+deux/s);
  },
);

test("an allowed amendment is still shown, and passes --strict", async () => {
  const { code, stdout } = await (await amended())("--allow-amended", "--strict");
  expect([code, stdout]).toEqual([0, expect.stringMatching(/-2\n.*\+deux/)]);
});

test("the summary is appended, stays within GitHub's limit, and cuts at whole diffs", async () => {
  const newFile = (name, count) =>
    planFor(
      name,
      `@@ -0,0 +1,${count} @@\n${`+${name} ${"x".repeat(90)}\n`.repeat(count - 1)}+end of ${name}\n`,
    );
  const cwd = await tempRepository({ a: before });
  write(cwd, {
    "plans/large.mdx": newFile("huge", 9000) + newFile("medium", 3000),
    "plans/<b>small.mdx": planFor("a"),
  });
  const path = join(await tempFolder({ "summary.md": "Earlier.\n".repeat(20_000) }), "summary.md");
  const { code } = await runInProcess(["gate", "--since", "base", "--summary", path], { cwd });
  const summary = readFileSync(path, "utf8");
  expect(code).toBe(0);
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(1024 * 1024);
  expect(summary.startsWith("Earlier.")).toBe(true);
  for (const text of ["+2\n", "+end of medium", "1 diff is left out"])
    expect(summary.includes(text), text).toBe(true);
  for (const text of ["+huge", "<b>"]) expect(summary.includes(text), text).toBe(false);
});

test.each([
  ["both names", "lib/\nsrc/", 0, [{ file: "lib/a", renamedFrom: "src/a", added: 1, removed: 0 }]],
  ["only the new name", "lib/", 1, [{ file: "lib/a", added: 41, removed: 0 }]],
])("a renamed file that is listed by %s", async (_name, entries, exitCode, unreviewed) => {
  const text = Array.from({ length: 40 }, (_, n) => `line ${n}\n`).join("");
  const cwd = await tempRepository({ "src/a": text });
  rmSync(join(cwd, "src/a"));
  write(cwd, { "lib/a": `${text}more\n`, "plans/p.md": `\`\`\`files\n${entries}\n\`\`\`\n` });
  const { code, stdout } = await runInProcess(["gate", "--since", "base", "--format", "json"], {
    cwd,
  });
  expect(code).toBe(exitCode);
  expect(JSON.parse(stdout).unreviewed).toMatchObject(unreviewed);
});
