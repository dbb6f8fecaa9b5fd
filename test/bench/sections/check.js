import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { local, node, race, speedRow } from "../measure.js";
import { cache } from "../releases.js";
import { planOf, small } from "../workloads.js";

/** Writes plans of ten diffs each, with a note on each diff, until they come to 10 MB. */
function writePlans(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (let plan = 0, bytes = 0; bytes < 10_000_000; plan++) {
    const diffs = Array.from({ length: 10 }, (_, n) => {
      const { text } = small[(plan * 10 + n) % small.length];
      const lineNumber = Number(/^@@ \S+ \+(\d+)/m.exec(text)[1]);
      const annotations = lineNumber > 0 ? [{ lineNumber }] : [];
      return { text: text.replaceAll("/bench/", `/plan${plan}/`), annotations };
    });
    const { text } = planOf(diffs);
    writeFileSync(join(folder, `${plan}.mdx`), text);
    bytes += Buffer.byteLength(text);
  }
}

export async function* rows() {
  const folder = join(cache, "plans");
  writePlans(folder);
  const [ours, theirs] = await race(
    [
      () => node([local("../../dist/cli.js"), "check", "*.mdx"], { cwd: folder }),
      () => node([local("remark-parse.js"), folder]),
    ],
    3,
  );
  yield speedRow("`check`, 10 MB of plans", ours, "remark, parsing alone", theirs, 8);
}
