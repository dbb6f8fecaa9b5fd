import { measureAll, speedRow } from "../measure.js";
import { manyLines, small } from "../workloads.js";

export function* rows() {
  for (const [name, inputs] of Object.entries({ S: small, XL: [manyLines(50_000)] })) {
    const [ours, parseDiff, diff] = measureAll(["parseDiff", "parse-diff", "parsePatch"], inputs);
    yield speedRow(`\`parseDiff\`, ${name}`, ours.ms, "parse-diff", parseDiff.ms, 1);
    yield speedRow(`\`parseDiff\`, ${name}`, ours.ms, "diff", diff.ms, 1);
  }
}
