import { measure, speedRow } from "../measure.js";
import { manyLines, small } from "../workloads.js";

export function* rows() {
  for (const [name, inputs] of Object.entries({ S: small, XL: [manyLines(50_000)] })) {
    const { ms } = measure("parseDiff", inputs);
    const row = (engine, peer) =>
      speedRow(`\`parseDiff\`, ${name}`, ms, peer, measure(engine, inputs).ms, 1);
    yield row("parse-diff", "parse-diff");
    yield row("parsePatch", "diff");
  }
}
