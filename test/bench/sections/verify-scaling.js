import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { local, node, time } from "../measure.js";

const repeat = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join("");
const codeDiff = (diff) => `<CodeDiff file="f">\n\n\`\`\`diff\n${diff}\`\`\`\n\n</CodeDiff>\n\n`;
const numbered = (count) => repeat(count * 10, (n) => `line ${n};\n`);
const edit = (n) => ` line ${n * 10};\n-line ${n * 10 + 1};\n+one;\n+two;\n line ${n * 10 + 2};\n`;

// Each gives a file and a plan for it.
const cases = [
  [
    "identical lines in one `@@ ... @@` hunk",
    3000,
    (count) => ["x\n".repeat(count * 2), codeDiff(`@@ ... @@\n${" x\n".repeat(count)}+y\n`)],
  ],
  [
    "`@@ ... @@` hunks of identical lines",
    100,
    (count) => [
      "x\n".repeat(count * 60),
      codeDiff(`@@ ... @@\n${" x\n".repeat(29)}-x\n+y\n`.repeat(count)),
    ],
  ],
  [
    "diffs of one file",
    350,
    (count) => [
      numbered(count),
      repeat(count, (n) => codeDiff(`@@ -${n * 10 + 1},3 +${n * 11 + 1},4 @@\n${edit(n)}`)),
    ],
  ],
  [
    "headerless diffs of one file",
    350,
    (count) => [numbered(count), repeat(count, (n) => codeDiff(edit(n)))],
  ],
];

/** The time and the peak memory of `verifyPlan`, from the middle one of three processes. */
function measureVerify([file, plan]) {
  const repo = mkdtempSync(join(tmpdir(), "plandiff-bench-"));
  writeFileSync(join(repo, "f"), file);
  const script = `
    const { verifyPlan } = await import(${JSON.stringify(local("../../dist/plan.js"))});
    const plan = (await import("node:fs")).readFileSync(0, "utf8");
    await verifyPlan("", { repo: "." });
    const start = performance.now();
    const { results } = await verifyPlan(plan, { repo: "." });
    if (!results.every(({ state }) => state === "pending")) process.exit(1);
    console.log(JSON.stringify({ ms: performance.now() - start, kb: process.resourceUsage().maxRSS }));`;
  const run = () => node(["--input-type=module", "-e", script], { cwd: repo, input: plan });
  const runs = [run(), run(), run()].map((output) => JSON.parse(output));
  rmSync(repo, { recursive: true });
  return runs.sort((a, b) => a.ms - b.ms)[1];
}

export function* rows() {
  for (const [name, count, make] of cases) {
    const [few, many] = [count, count * 10].map((size) => measureVerify(make(size)));
    const [slower, larger] = [many.ms / few.ms, many.kb / few.kb];
    yield {
      measure: `verify: ${count} ${name}, then ten times as many`,
      ours: `${time(few.ms)}, then ${time(many.ms)} and ${Math.round(many.kb / 1024)} MB`,
      result: `${slower.toFixed(1)}× the time, ${larger.toFixed(1)}× the memory`,
      target: "12×",
      met: slower <= 12 && larger <= 12,
    };
  }
}
