import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seed } from "../seed.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";

const common = [
  "",
  "}",
  "  return;",
  "é😀",
  "```",
  "--- a/x",
  "@@ -1 +1 @@",
  "trailing  ",
  "\ttab",
];

/** Three versions of a file. Each row is in some of them, and most are in all. */
const history = fc.record({
  rows: fc.array(
    fc.record({
      common: fc.option(fc.constantFrom(...common), { freq: 2 }),
      versions: fc.oneof({ weight: 8, arbitrary: fc.constant(7) }, fc.integer({ min: 1, max: 6 })),
    }),
    { maxLength: 40, size: "max" },
  ),
  endings: fc.constantFrom(["\n"], ["\n"], ["\r\n"], ["\n", "\r\n", "\n"]),
  versions: fc.tuple(
    ...[0, 1, 2].map(() =>
      fc.constantFrom(
        ...Array(8).fill("plain"),
        "unended",
        "absent",
        "moved",
        "executable",
        "link",
      ),
    ),
  ),
});

function writeVersion(folder, histories, version) {
  rmSync(join(folder, "src"), { recursive: true, force: true });
  for (const [file, { rows, endings, versions }] of histories.entries()) {
    const kind = versions[version];
    const path = join(folder, "src", kind === "moved" ? `é ${file}/moved.ts` : `${file}.ts`);
    const text = rows
      .map(({ common, versions }, row) =>
        versions & (1 << version)
          ? (common ?? `file ${file}, row ${row}`) + endings[row % endings.length]
          : "",
      )
      .join("");
    mkdirSync(dirname(path), { recursive: true });
    if (kind === "link") symlinkSync(`../../outside-${version}`, path);
    else if (kind !== "absent") writeFileSync(path, kind === "unended" ? text.trimEnd() : text);
    if (kind === "executable") chmodSync(path, 0o755);
  }
}

const sections = (patch) => patch.split(/(?<=\n)(?=diff --git )/);
function codeDiff(section, body = section) {
  const [, file] = /^rename to (.+)/m.exec(section) ?? /^diff --git a\/(.+) b\//.exec(section);
  return `<CodeDiff file="${file}">\n\n\`\`\`\`diff\n${body}\`\`\`\`\n\n</CodeDiff>\n\n`;
}

const plans = {
  "a diff for each file": (diff) => sections(diff(0, 2)).map((section) => codeDiff(section)),
  "diffs that build on each other": (diff) =>
    [...sections(diff(0, 1)), ...sections(diff(1, 2))].map((section) => codeDiff(section)),
  "a diff for each hunk, last first": (diff) =>
    sections(diff(0, 2)).flatMap((section) => {
      const [preamble, ...hunks] = section.split(/(?<=\n)(?=@@ -)/);
      if (!/^diff --git .*\nindex .* 100644\n/.test(preamble)) return codeDiff(section);
      return hunks.reverse().map((hunk) => codeDiff(section, hunk));
    }),
};

test.each(Object.keys(plans))("random edits, planned as %s", async (shape) => {
  const cwd = await tempFolder();
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const settings = ["user.name=Dev", "user.email=dev@example.com", "core.quotePath=false"];
  const git = (args, input?) =>
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      cwd,
      env,
      input,
      encoding: "utf8",
      stdio: "pipe",
    });
  const verify = async (...flags) => {
    const { code, stdout } = await runInProcess(["verify", "--format", "json", ...flags], { cwd });
    const { results, problems } = JSON.parse(stdout);
    return { code, problems, states: [...new Set(results.map(({ state }) => state))] };
  };

  const histories = fc.sample(history, { seed, numRuns: 120 });
  git(["init"]);
  for (const version of [2, 1, 0]) {
    writeVersion(cwd, histories, version);
    git(["add", "-A"]);
    git(["commit", "-m", "Version"]);
    git(["tag", `v${version}`]);
  }
  const blocks = plans[shape]((from, to) => git(["diff", "-M", `v${from}`, `v${to}`]));
  expect(blocks.length).toBeGreaterThan(80);
  writeFileSync(join(cwd, "plan.mdx"), blocks.join(""));

  expect(await verify()).toEqual({ code: 0, problems: [], states: ["pending"] });

  const { stdout: patch } = await runInProcess(["patch", "plan.mdx"], { cwd });
  git(["apply"], patch);
  git(["add", "-A", "src"]);
  expect(git(["diff", "--cached", "v2"])).toBe("");

  const landed = ["--expect", "applied", "--since", "v0"];
  expect(await verify(...landed)).toEqual({ code: 0, problems: [], states: ["applied"] });

  const file = `src/${histories.findIndex(({ versions }) => versions[2] === "plain")}.ts`;
  appendFileSync(join(cwd, file), "one more line\n");
  const { code, problems } = await verify(...landed);
  expect(code).toBe(1);
  expect(problems).toContainEqual(expect.objectContaining({ rule: "unplanned-change", file }));
});
