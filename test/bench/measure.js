import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "./median.js";
import { cache } from "./releases.js";

/** The path of a file, from this folder. */
export const local = (path) => fileURLToPath(new URL(path, import.meta.url));

/** How long an engine may take for all of its passes. */
export const timeoutMs = 90_000;

/** Runs Node to its end, and gives its output, or nothing if it ran out of time. */
export function node(args, options = {}) {
  const { error, status, stdout, stderr } = spawnSync(process.execPath, args, {
    env: { ...process.env, NODE_ENV: "production" },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    timeout: timeoutMs,
    ...options,
  });
  if (error?.code === "ETIMEDOUT") return undefined;
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${error ?? stderr}${stdout}`);
  return stdout;
}

/** The arguments with which Node runs an engine on some inputs. */
export function workerArgs(engine, inputs) {
  const file = join(cache, "inputs.json");
  writeFileSync(file, JSON.stringify(inputs));
  return [local("worker.js"), engine, file];
}

/** An engine's figures for one pass over the inputs, or nothing if it ran out of time. */
export function measure(engine, inputs) {
  const output = node(workerArgs(engine, inputs));
  return output && JSON.parse(output);
}

/** Each engine's figures, from the middle one of three processes. The engines take turns. */
export function measureAll(names, inputs) {
  const rounds = [0, 1, 2].map(() => names.map((engine) => measure(engine, inputs)));
  return names.map(
    (_, index) => rounds.map((round) => round[index]).sort((a, b) => a.ms - b.ms)[1],
  );
}

/** The median time of each task. They take turns, so that a busy moment slows all alike. */
export async function race(tasks, rounds) {
  const times = tasks.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, task] of tasks.entries()) {
      const start = performance.now();
      await task();
      times[index].push(performance.now() - start);
    }
  }
  return times.map(median);
}

/** A time, to three digits or so. */
export function time(ms) {
  return ms >= 1000 ? `${(ms / 1000).toPrecision(3)} s` : `${Number(ms.toPrecision(3))} ms`;
}

/** A row that says how many times faster we are than a peer. */
export function speedRow(measure, ours, peer, theirs, factor) {
  return {
    measure,
    ours: time(ours),
    theirs: `${peer}: ${time(theirs)}`,
    result: `${(theirs / ours).toFixed(1)}× as fast`,
    target: factor === 1 ? "faster" : `${factor}×`,
    met: theirs / ours > factor,
  };
}
