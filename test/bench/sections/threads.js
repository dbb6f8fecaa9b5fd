import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { local, node, race, time } from "../measure.js";
import { cache } from "../releases.js";

const line = (number) => `const value = compute(${number});`;

/** Writes a plan that adds 3,000 lines, with a thread on each of the first few, and gives its path. */
function writeReviewed(count) {
  const folder = join(cache, `threads-${count}`);
  mkdirSync(folder, { recursive: true });
  const added = Array.from({ length: 3000 }, (_, index) => `+${line(index)}`);
  const diff = ["--- /dev/null", "+++ b/n.js", "@@ -0,0 +1,3000 @@", ...added];
  const plan = ['<CodeDiff file="n.js">', "", "```diff", ...diff, "```", "", "</CodeDiff>", ""];
  writeFileSync(join(folder, "plan.mdx"), plan.join("\n"));
  const threads = Array.from({ length: count }, (_, index) => ({
    ...{ id: `thread-${index}`, author: "Reviewer", time: "2026-01-01T00:00:00Z", text: "Why?" },
    ...{ resolved: false, replies: [] },
    anchor: {
      type: "lines",
      path: "n.js",
      side: "new",
      quote: [line(index)],
      before: "",
      after: "",
    },
  }));
  writeFileSync(
    join(folder, "plan.review.json"),
    JSON.stringify({ schemaVersion: 1, threads, verdicts: [] }),
  );
  return join(folder, "plan.mdx");
}

export async function* rows() {
  const run = (plan) => () => node([local("../../dist/cli.js"), "comments", plan]);
  const [few, many] = await race([20, 2000].map(writeReviewed).map(run), 5);
  yield {
    measure: "`comments`: 20 threads on a diff of 3,000 lines, then 2,000",
    ours: `${time(few)}, then ${time(many)}`,
    result: `${(many / few).toFixed(1)}× the time`,
    target: "3×",
    met: many / few <= 3,
  };
}
