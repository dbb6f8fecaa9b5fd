import { measure, time, timeoutMs } from "../measure.js";
import * as workloads from "../workloads.js";

export function* rows() {
  const cases = {
    "XL (50,000 lines)": workloads.manyLines(50_000),
    "A 1 MB line": workloads.longLine(),
    "5,000 removed, then 5,000 added": workloads.rewrite(5000),
    "10,000 one-line hunks": workloads.manyHunks(10_000),
    "2,000 annotations, from MDX": workloads.manyAnnotations(2000),
  };
  for (const [name, diff] of Object.entries(cases)) {
    const ours = diff.annotations
      ? measure("renderPlan", [workloads.planOf([diff])])
      : measure("renderDiff", [diff]);
    const theirs = measure("pierre", [diff]);
    const isWhole =
      ours.changedLines === workloads.changedCount([diff]) && ours.bytes > diff.text.length;
    const allowed = Math.max(1000, (theirs?.ms ?? 0) / 5);
    yield {
      measure: name,
      ours: `${time(ours.ms)}, ${Math.round(ours.peakMb)} MB`,
      theirs: `@pierre/diffs: ${theirs ? `${time(theirs.ms)}, ${Math.round(theirs.peakMb)} MB` : `no two passes in ${time(timeoutMs)}`}`,
      result: isWhole ? "nothing cut" : "lines are missing",
      target: `${time(allowed)}, 400 MB`,
      met: isWhole && ours.ms <= allowed && ours.peakMb < 400,
    };
  }
}
