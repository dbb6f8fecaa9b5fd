import { local, node, time } from "../measure.js";

const codeDiff = (body) => `<CodeDiff file="a.ts">\n\n\`\`\`diff\n${body}\`\`\`\n\n</CodeDiff>\n\n`;
const code = (lines) =>
  codeDiff('+  const value = compute(first, "two");\n+  a(1);\n'.repeat(lines / 2));
const fullSize = () => codeDiff("+  return value;\n".repeat(10_000)).repeat(197);

// Each is just within a limit, or far past one. It gives the function, the outcome and the plan.
const cases = {
  "a page of 49,900 list items": ["renderPlan", "passes", () => "- a\n".repeat(49_900)],
  "a page of 49,900 paragraphs": ["renderPlan", "passes", () => "a\n\n".repeat(49_900)],
  "a page of 284,000 lines of code": ["renderPlan", "passes", () => code(142_000).repeat(2)],
  "a page of 49,900 list items and 248,000 lines of code": [
    "renderPlan",
    "passes",
    () => code(124_000).repeat(2) + "- a\n".repeat(49_900),
  ],
  "a page with one diff of 1.5 million numbers": [
    "renderPlan",
    "passes",
    () => codeDiff(`+${"1,".repeat(49)}\n`.repeat(29_900)),
  ],
  "a page of 32 MiB of minified code": [
    "renderPlan",
    "passes",
    () => codeDiff(`+${"a=b<c?d(1):é,".repeat(10_000)}\n`.repeat(235)),
  ],
  "32 MiB of diffs that need remark": ["checkPlan", "passes", () => `${fullSize()}\f`],
  "32 MiB of diffs and a syntax error": ["checkPlan", "mdx-syntax", () => `${fullSize()}{a b}`],
  "333,000 list items and a syntax error": [
    "checkPlan",
    "limit",
    () => `${"- a\n".repeat(333_000)}\n{a b}`,
  ],
  "a page of 32 MiB of prose": ["renderPlan", "limit", () => "word ".repeat(6_700_000)],
};

/** Runs a function on a plan in a process that dies if its heap passes 1 GB. */
function measureCapped(name, plan) {
  const entry = local(`../../dist/${name === "renderPlan" ? "html" : "plan"}.js`);
  const script = `
    const { ${name} } = await import(${JSON.stringify(entry)});
    const plan = (await import("node:fs")).readFileSync(0, "utf8");
    const start = performance.now();
    const { problems } = await ${name}(plan).catch((error) => {
      if (!error.problems) throw error;
      return error;
    });
    const outcome = problems?.[0]?.rule ?? "passes";
    console.log(JSON.stringify({ outcome, ms: performance.now() - start, kb: process.resourceUsage().maxRSS }));`;
  const args = ["--max-old-space-size=1024", "--input-type=module", "-e", script];
  return JSON.parse(node(args, { input: plan, timeout: undefined }));
}

export function* rows() {
  for (const [measure, [name, expected, plan]] of Object.entries(cases)) {
    const { outcome, ms, kb } = measureCapped(name, plan());
    yield {
      measure: `${name}: ${measure}`,
      ours: `${time(ms)}, ${Math.round(kb / 1024)} MB`,
      result: outcome,
      target: `${expected}, in a 1 GB heap`,
      met: outcome === expected,
    };
  }
}
