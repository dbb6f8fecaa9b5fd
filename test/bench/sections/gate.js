import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { commitFolder } from "../git.js";
import { local, node, race, time } from "../measure.js";

const plan = (file, hunk) =>
  `# Plan\n\n<CodeDiff file="${file}">\n\n\`\`\`diff\n${hunk}\`\`\`\n\n</CodeDiff>\n`;
const range = (count) => Array.from({ length: count }, (_, n) => n);

/** A repository with a commit for each list of files but the last, which is the change. */
function repositoryOf(steps) {
  const repo = mkdtempSync(join(tmpdir(), "plandiff-bench-"));
  for (const step of steps) {
    for (const [path, text] of step) {
      mkdirSync(dirname(join(repo, path)), { recursive: true });
      writeFileSync(join(repo, path), text);
    }
    if (step !== steps.at(-1)) commitFolder(repo);
  }
  return repo;
}

/** Each plan has a file of its own, which has been edited since it landed. The change is to `touched` of them. */
function onTheirOwnFiles(count, touched) {
  const hunk =
    "@@ -20,2 +20,2 @@\n // header\n-export const value = 1;\n+export const value = 2;\n";
  const code = (value, files = count) =>
    range(files).map((n) => [
      `src/${n}.ts`,
      `${"// header\n".repeat(20)}export const value = ${value};\n`,
    ]);
  const plans = range(count).map((n) => [`plans/${n}.mdx`, plan(`src/${n}.ts`, hunk)]);
  return repositoryOf([[...plans, ...code(1)], code(2), code(3), code(4, touched)]);
}

/** Each plan added a line to the top of one changelog, in a commit of its own. So does the change. */
function onOneFile(count) {
  const entry = (n) => `- Change ${n}\n`;
  const log = (last) => [
    "CHANGELOG.md",
    `# Changes\n${range(last + 1)
      .reverse()
      .map(entry)
      .join("")}`,
  ];
  const landed = range(count).map((n) => [
    log(n + 1),
    [
      `plans/${n}.mdx`,
      plan("CHANGELOG.md", `@@ -1,2 +1,3 @@\n # Changes\n+${entry(n + 1)} ${entry(n)}`),
    ],
  ]);
  return repositoryOf([[log(0)], ...landed, [log(count + 1)]]);
}

async function row(measure, repos, target) {
  const run = (cwd) => () => node([local("../../dist/cli.js"), "gate", "--since", "HEAD"], { cwd });
  const [few, many] = await race(repos.map(run), 3);
  for (const repo of repos) rmSync(repo, { recursive: true });
  return {
    measure: `gate: ${measure}`,
    ours: `${time(few)}, then ${time(many)}`,
    result: `${(many / few).toFixed(1)}× the time`,
    target: `${target}×`,
    met: many / few <= target,
  };
}

/** No plan has a status, so only history can say that it has landed. */
export async function* rows() {
  yield row("50 landed plans on one file, then 500", [50, 500].map(onOneFile), 10);
  yield row(
    "1 landed plan, then 500, and a change to one file",
    [1, 500].map((count) => onTheirOwnFiles(count, 1)),
    5,
  );
  yield row(
    "1 landed plan, then 500, and a change to every plan's file",
    [1, 500].map((count) => onTheirOwnFiles(count, count)),
    5,
  );
}
