// Times one engine on one workload, alone in its process, and prints the figures as JSON.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { engines } from "./engines.js";
import { median } from "./median.js";

const [engine, file, mode] = process.argv.slice(2);
const inputs = JSON.parse(readFileSync(file, "utf8"));
const run = await engines[engine]();
let round = 0;

/** Each pass has its own file names and first lines of code, so that no cache can answer it. */
async function pass(keep) {
  const salt = `r${round++}`;
  const salted = inputs.map((input) => {
    const text = input.text.replaceAll("/bench/", `/${salt}/`).replace(/^@@.*\n.*/m, `$& ${salt}`);
    return { ...input, text: Buffer.from(text).toString() };
  });
  const start = performance.now();
  for (const input of salted) {
    const output = await run(input);
    // V8 puts off joining a string's pieces until it is read, as a server reads it to send it.
    if (typeof output === "string") Buffer.byteLength(output);
    keep?.push(output);
  }
  return performance.now() - start;
}

/** The times of at least `least` passes, and of more until `ms` have gone by. */
async function passes(least, ms) {
  const times = [];
  for (const end = performance.now() + ms; times.length < least || performance.now() < end; ) {
    times.push(await pass());
  }
  return times;
}

if (mode === "cold") {
  await run(inputs[0]);
} else {
  const outputs = [];
  await pass(outputs);
  // What one use takes at its peak, before many passes have let the heap grow.
  const peakMb = process.resourceUsage().maxRSS / 1024;
  const sizes = measureOutput(outputs.splice(0));
  const isSlow = performance.now() > 10_000;
  if (!isSlow) await passes(1, 1000);
  const ms = median(await (isSlow ? passes(1, 0) : passes(3, 1500)));
  console.log(JSON.stringify({ ms, peakMb, ...sizes }));
}

function measureOutput(outputs) {
  if (typeof outputs[0] !== "string") return {};
  const page = outputs.join("");
  return {
    bytes: Buffer.byteLength(page),
    gzipped: gzipSync(page).length,
    changedLines: outputs.reduce(
      (sum, html) => sum + html.split(/(?:Added|Removed) line: /).length - 1,
      0,
    ),
  };
}
