import { measureAll, node, race, speedRow, workerArgs } from "../measure.js";
import { large, lineCount, small } from "../workloads.js";

const peers = [
  ["pierre", "@pierre/diffs", 15],
  ["pierreHighlights", "@pierre/diffs with highlights", 4],
  ["diff2html", "diff2html, no colour", 1],
];

export async function* rows() {
  const perLine = (bytes) => Math.round(bytes / lineCount(small));
  const workloads = [
    [`S (${small.length} diffs, ${lineCount(small)} lines)`, small],
    [`L (${lineCount([large])} lines)`, [large]],
  ];
  for (const [name, inputs] of workloads) {
    const [ours, ...others] = measureAll(
      ["renderDiff", ...peers.map(([engine]) => engine)],
      inputs,
    );
    const sizes = [];
    for (const [index, [, peer, factor]] of peers.entries()) {
      const theirs = others[index];
      sizes.push(perLine(theirs.bytes));
      yield speedRow(`\`renderDiff\`, ${name}`, ours.ms, peer, theirs.ms, factor);
    }
    if (inputs !== small) continue;
    yield {
      measure: "HTML per diff line, S",
      ours: `${perLine(ours.bytes)} bytes, ${perLine(ours.gzipped)} gzipped`,
      theirs: `${Math.min(...sizes)} to ${Math.max(...sizes)} bytes`,
      target: "260, 24",
      met: perLine(ours.bytes) <= 260 && perLine(ours.gzipped) <= 24,
    };
  }

  const cold = ["renderDiff", "pierre"].map((engine) => workerArgs(engine, small.slice(0, 1)));
  const [ours, theirs] = await race(
    cold.map((args) => () => node([...args, "cold"])),
    11,
  );
  yield speedRow("A cold process to its first diff", ours, "@pierre/diffs", theirs, 2.5);
}
