// The ways in which authors damage a diff. Each takes a file's hunks as git writes them, as
// `{ header, lines }`, and gives the lines of a fence. All but one also lose the line numbers.

const eachLine = (damage) => (hunks) =>
  hunks.flatMap(({ lines }) => ["@@ ... @@", ...lines.map((line) => damage(line, lines))]);

const isBlank = (line) => line.slice(1).trim() === "";
const isCode = (line) => !line.startsWith("\\") && !isBlank(line);
const indentOf = (line) => /^[ \t]*/.exec(line.slice(1))[0].length;
const leastIndent = (lines) => Math.min(...lines.filter(isCode).map(indentOf));

export const damages = {
  "context with no marker": eachLine((line) => line.replace(/^ (?![-+\\@])/, "")),
  "a space after every marker": eachLine((line) => line.replace(/^[-+ ]/, "$& ")),
  "too much indentation": eachLine((line) => (isCode(line) ? line.replace(/^./, "$&    ") : line)),
  "too little indentation": eachLine((line, lines) =>
    isCode(line) ? line[0] + line.slice(1 + leastIndent(lines)) : line,
  ),
  "elisions in place of headers": (hunks) =>
    hunks.flatMap(({ lines }) => [" // ... existing code ...", ...lines]),
  "misquoted context": eachLine((line) =>
    line.startsWith(" ") ? line.replaceAll("'", '"').replace(/;$/, "").replaceAll(", ", ",") : line,
  ),
  "wrong counts, and empty lines with no marker": (hunks) =>
    hunks.flatMap(({ header, lines }) => [
      header.replace(/,(\d+) /g, (_, count) => `,${Number(count) + 2} `),
      ...lines.map((line) => (line === " " ? "" : line)),
    ]),
};

/** The hunks of one file's diff. */
export function hunksOf(diff) {
  return diff
    .split(/^(?=@@ )/m)
    .slice(1)
    .map((hunk) => {
      const [header, ...lines] = hunk.slice(0, -1).split("\n");
      return { header, lines };
    });
}

/** A `<CodeDiff>` around the lines of a fence. */
export function toBlock(file, lines) {
  const fence = "`".repeat(6);
  return `<CodeDiff file="${file}">\n\n${fence}diff\n${lines.join("\n")}\n${fence}\n\n</CodeDiff>\n\n`;
}
