import { measureAll, time } from "../measure.js";
import { manyAnnotations, manyFiles, manyHunks, manyLines, planOf } from "../workloads.js";

// Ten times the same lines, since the real hunks differ in how much work a line is.
const cases = [
  ["lines", 5000, "renderDiff", (count) => manyLines(count, 5000)],
  ["hunks", 1000, "renderDiff", manyHunks],
  ["annotations", 200, "renderPlan", (count) => planOf([manyAnnotations(count)])],
  ["files", 100, "renderPlan", (count) => planOf(manyFiles(count, 100))],
];

export function* rows() {
  for (const [name, count, engine, make] of cases) {
    const [few, many] = [count, count * 10].map((size) => measureAll([engine], [make(size)])[0]);
    const [slower, larger] = [many.ms / few.ms, many.peakMb / few.peakMb];
    yield {
      measure: `${count} ${name}, then ten times as many`,
      ours: `${time(few.ms)}, then ${time(many.ms)}`,
      result: `${slower.toFixed(1)}× the time, ${larger.toFixed(1)}× the memory`,
      target: "12×",
      met: slower <= 12 && larger <= 12,
    };
  }
}
