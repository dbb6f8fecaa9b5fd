import { capture } from "../../../dist/capture.js";
import { race, time } from "../measure.js";
import { gitDiff, releasePair } from "../releases.js";

/** The rows for `capture()` on two folders. It runs in this process, so nothing is left to load. */
export async function* folderRows() {
  const folders = releasePair("rxjs");
  const target = { kind: "folders", baseline: folders[0], final: folders[1] };
  const [ours, theirs] = await race([() => capture(target), () => gitDiff(folders)], 7);
  yield {
    measure: "`capture()`, two rxjs releases as folders, Node's start and module loading aside",
    ours: time(ours),
    theirs: `\`git diff --no-index\`: ${time(theirs)}`,
    result: `${(ours / theirs).toFixed(1)}× the time`,
    target: "within 5×",
    met: ours / theirs <= 5,
  };

  const { length } = (await capture(target)).patch;
  const samePrefixes = folders.reduce((text, root) => text.replaceAll(root, ""), gitDiff(folders));
  const gitLength = Buffer.byteLength(samePrefixes);
  yield {
    measure: "The length of that patch",
    ours: `${length.toLocaleString("en")} bytes`,
    theirs: `git, with the same path prefixes: ${gitLength.toLocaleString("en")} bytes`,
    result: `${(length / gitLength).toFixed(3)}× the length`,
    target: "within 1.1×",
    met: length / gitLength <= 1.1,
  };
}
