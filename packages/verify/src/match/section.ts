import type { TextFile } from "../files/text-file.ts";
import type { ChangeHunk } from "./change.ts";

/**
 * Tells whether a hunk at some place lies in the section that its `@@` line names, as in
 * `@@ ... @@ class Order:`. Every place does if no line of the file starts with that text, since
 * authors also write remarks there.
 */
export function sectionTest(
  hunks: readonly Pick<ChangeHunk, "lines">[],
  file: TextFile,
  hunk: Pick<ChangeHunk, "section" | "lines">,
): (at: number) => boolean {
  if (hunk.section === "") return () => true;
  // Authors name a section whose first line is the hunk's context. Git names one above the hunk.
  const context = Math.max(
    0,
    hunk.lines.findIndex(({ kind }) => kind !== "context"),
  );
  let sections: Section[] | undefined;
  return (at) => {
    sections ??= findSections(hunks, file, hunk.section);
    return (
      sections.length === 0 || sections.some(({ start, end }) => start <= at + context && at <= end)
    );
  };
}

/** From the index of a section's heading to that of the next heading. */
interface Section {
  start: number;
  end: number;
}

function findSections(
  hunks: readonly Pick<ChangeHunk, "lines">[],
  { lines }: TextFile,
  name: string,
): Section[] {
  const added = new Set(
    hunks.flatMap((hunk) => hunk.lines.flatMap((line) => (line.kind === "add" ? line.text : []))),
  );
  const sections: Section[] = [];
  let open: { section: Section; heading: Heading } | undefined;
  for (const [index, { text }] of lines.entries()) {
    if (isHeading(text.trimStart(), name)) {
      if (open) continue;
      open = { section: { start: index, end: lines.length }, heading: headingOf(text) };
      sections.push(open.section);
    } else if (open && endsSection(headingOf(text), open.heading) && !added.has(text)) {
      open.section.end = index;
      open = undefined;
    }
  }
  return sections;
}

const modifier =
  /^(?:export|default|declare|async|public|private|protected|static|abstract|final|pub(?:\(\w+\))?)\s+/;

/** Authors leave modifiers out, so `function save` also names `export async function save`. */
function isHeading(text: string, name: string): boolean {
  let rest = text;
  while (!startsWithName(rest, name)) {
    const [word] = modifier.exec(rest) ?? [];
    if (word === undefined) return false;
    rest = rest.slice(word.length);
  }
  return true;
}

/** `class Order` does not name `class OrderItem`, unless git has cut it off at 80 bytes. */
function startsWithName(text: string, name: string): boolean {
  if (!text.startsWith(name)) return false;
  return !/^\w\w/.test(text.slice(name.length - 1)) || Buffer.byteLength(name) > 76;
}

interface Heading {
  indent: number;
  /** The punctuation that it opens with, such as `##` or `[`. A name has none. */
  mark?: string;
}

function headingOf(text: string): Heading {
  const [, indent = "", mark] = /^(\s*)(?:[\p{L}_$]|(#+|.|$))/su.exec(text) ?? [];
  return { indent: indent.length, mark };
}

/** A section ends at the next line that looks like its own heading and is no deeper. */
function endsSection(line: Heading, heading: Heading): boolean {
  return line.mark === heading.mark && line.indent <= heading.indent;
}
