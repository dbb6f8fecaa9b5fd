import { releaseDiffs } from "./releases.js";

const bodyOf = ({ text }) =>
  text
    .slice(text.indexOf("\n@@"))
    .split("\n")
    .filter((line) => /^[-+ ]/.test(line));

/** How many lines of code some diffs show. */
export const lineCount = (diffs) => diffs.reduce((sum, diff) => sum + bodyOf(diff).length, 0);

/** How many lines some diffs add or remove. */
export const changedCount = (diffs) =>
  diffs.flatMap(bodyOf).filter((line) => line[0] !== " ").length;

const real = ["rxjs", "three"]
  .flatMap(releaseDiffs)
  .filter(({ text }) => /^diff --git .*\.[jt]s\n/.test(text) && text.includes("\n@@"));

/** The TypeScript and JavaScript diffs of 10 to 120 lines. */
export const small = real.filter((diff) => lineCount([diff]) >= 10 && lineCount([diff]) <= 120);

/** The largest diff. */
export const large = real.reduce((a, b) => (lineCount([b]) > lineCount([a]) ? b : a));

/** One file's diff of these hunks, each a list of lines, numbered to follow one another. */
function diffOf(hunks) {
  let [old, next] = [1, 1];
  const body = hunks.map((lines) => {
    const [oldCount, newCount] = ["+", "-"].map((not) => lines.filter((l) => l[0] !== not).length);
    const header = `@@ -${old},${oldCount} +${next},${newCount} @@`;
    [old, next] = [old + oldCount + 5, next + newCount + 5];
    return `${header}\n${lines.join("\n")}\n`;
  });
  const [a, b] = ["a/bench/all.ts", "b/bench/all.ts"];
  return { text: `diff --git ${a} ${b}\n--- ${a}\n+++ ${b}\n${body.join("")}` };
}

const cycle = (items, count) => Array.from({ length: count }, (_, n) => items[n % items.length]);
const realHunks = real.flatMap(({ text }) =>
  text
    .split(/(?=\n@@ )/)
    .slice(1)
    .map((hunk) => bodyOf({ text: hunk })),
);
const code = realHunks
  .flat()
  .map((line) => line.slice(1))
  .filter((line) => /^\s*[a-z].*;$/.test(line));
const edited = (line) => line.replace(/\w+/, "changed");

/** The real hunks one after another, starting over after `period` lines. */
export function manyLines(count, period = count) {
  const hunks = [];
  for (let left = period; left > 0; left -= hunks.at(-1).length) {
    hunks.push(realHunks[hunks.length % realHunks.length].slice(0, left));
  }
  return diffOf(cycle(hunks, (hunks.length * count) / period));
}

/** Hunks that each change one line. */
export const manyHunks = (count) =>
  diffOf(cycle(code, count).map((line) => [`-${line}`, `+${edited(line)}`]));

/** One block of removed lines, then as many added ones. */
export function rewrite(count) {
  const lines = cycle(code, count);
  return diffOf([[...lines.map((line) => `-${line}`), ...lines.map((line) => `+${edited(line)}`)]]);
}

/** A change to one line of a megabyte. */
export function longLine() {
  const line = cycle(code, 40_000)
    .join(" ")
    .slice(0, 2 ** 20);
  return diffOf([[`-${line}`, `+${edited(line)}`]]);
}

/** A diff of twice as many lines as it has annotations, in the form that @pierre/diffs takes. */
export function manyAnnotations(count) {
  const diff = diffOf([cycle(code, count).flatMap((line) => [` ${line}`, `+${edited(line)}`])]);
  const annotations = Array.from({ length: count }, (_, n) => ({
    side: "additions",
    lineNumber: 2 * n + 2,
  }));
  return { ...diff, annotations };
}

/** A plan with a heading, a paragraph and a `<CodeDiff>` for each diff. */
export function planOf(diffs) {
  const blocks = diffs.map(({ text, annotations = [] }) => {
    const [, file] = /^diff --git a\/(\S+)/.exec(text);
    const notes = annotations.map(
      ({ lineNumber }) =>
        `<Annotation lines="${lineNumber}">\n  This **has** to change with \`the rest\`.\n</Annotation>\n\n`,
    );
    return `## \`${file}\`\n\nThis file changes as follows, for the [reasons](#why) given *above*.\n\n<CodeDiff file="${file}" showLineNumbers showLineCounts>\n\n\`\`\`\`diff\n${text}\`\`\`\`\n\n${notes.join("")}</CodeDiff>\n`;
  });
  return { text: `# Upgrade\n\n${blocks.join("\n")}` };
}

/** The small diffs, starting over after `period` of them. */
export const manyFiles = (count, period) => cycle(small.slice(0, period), count);
