import { moduleCodeEnd, templateEnd } from "./script-end.ts";
import { lineEnd, lineStart, nextLineStart, type Span } from "./span.ts";

/** A match in the raw text, usually the backticks or tildes that open or close a fence. */
export interface Marker extends Span {
  /** The text before it on its line. */
  prefix: string;
  /** What follows it on its line. */
  rest: string;
}

/** The fence of a CodeDiff, a CodeSnippet or a FileChanges, as the raw source shows it. */
export type RawFence =
  | { type: "flattened"; opener: Marker; end: number }
  | { type: "unclosed"; opener: Marker }
  | {
      type: "block";
      opener: Marker;
      closer: Marker;
      /** A context line of the diff that MDX would take for the closing fence. */
      early?: Marker;
    };

/** A fence that has an opening and a closing line. */
export type BlockFence = Extract<RawFence, { type: "block" }>;

const fenceOrTagStart =
  /`{3,}|~{3,}|<\/?(?:CodeDiff|CodeSnippet|FileChanges|Annotation)\b|\{\s{0,80}(?:\/\*|(?=`[^`]))|^(?:import|export) /gm;
/** YAML front matter, from the start of a text. */
export const frontMatter = /^---[ \t]*\r?\n.*?\n---[ \t]*(?:\r?\n|$)/s;
const containerPrefix = /^(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*$/;
const diffStart = /^diff\s+(?:@@|diff --git |Index: |[-+])/;

/**
 * Finds the fences of plandiff's components without a parser. When a fence is broken, MDX misreads
 * the rest of the document, so only the raw text shows the cause.
 */
export function* rawFences(source: string): Generator<RawFence> {
  let component: string | undefined;
  let inAnnotation = false;
  // After one statement that never ends, looking for the end of each would take quadratic time.
  let readsModuleCode = true;

  for (let at = frontMatter.exec(source)?.[0].length ?? 0; ; ) {
    const run = findMarker(source, fenceOrTagStart, at);
    if (!run) return;
    const found = source.slice(run.start, run.end);
    const opensLine = containerPrefix.test(run.prefix);
    at = run.end;

    if (found.endsWith("port ")) {
      if (component || !readsModuleCode || !opensParagraph(source, run)) continue;
      const end = moduleCodeEnd(source, at);
      readsModuleCode = end !== undefined;
      at = end ?? at;
    } else if (found.startsWith("{")) {
      if (!opensLine && inInlineCode(run)) continue;
      at = Math.max(
        at,
        found.endsWith("*") ? source.indexOf("*/", at) : (templateEnd(source, at) ?? at),
      );
    } else if (found.startsWith("<") && inInlineCode(run)) {
      // An example of a tag, which opens and closes nothing.
    } else if (found.endsWith("Annotation")) {
      inAnnotation = found[1] !== "/" && !/^[^<>]*\/>/.test(run.rest);
    } else if (found.startsWith("<")) {
      if (found[1] === "/") component = undefined;
      else if (opensLine) component = /^[^<>]*\/>/.test(run.rest) ? undefined : found.slice(1);
      inAnnotation = false;
    } else {
      const isBlockFence = component !== undefined && !inAnnotation;
      const isInline = found[0] === "`" && run.rest.includes("`");
      if (
        isBlockFence &&
        (opensLine || /\S>\s*$/.test(run.prefix)) &&
        (isInline || (diffStart.test(run.rest) && !hasOwnMeta(source, run)))
      ) {
        at = flattenedEnd(source, run, found);
        yield { type: "flattened", opener: run, end: at };
      } else if (opensLine && !isInline) {
        const closer = findCloser(source, run, run.end);
        if (!closer) {
          if (isBlockFence) yield { type: "unclosed", opener: run };
          return;
        }
        const intended =
          isBlockFence && component === "CodeDiff"
            ? intendedCloser(source, run, closer)
            : undefined;
        at = (intended ?? closer).end;
        if (isBlockFence)
          yield {
            type: "block",
            opener: run,
            closer: intended ?? closer,
            early: intended && closer,
          };
      }
    }
  }
}

/** The diff fence that opens at `start`, if a line below the one at `after` can close it. */
export function rawFenceAt(source: string, start: number, after: number): BlockFence | undefined {
  const opener = findMarker(source, fenceOrTagStart, start);
  const closer = opener && findCloser(source, opener, after);
  if (!opener || !closer) return undefined;
  const intended = intendedCloser(source, opener, closer);
  return { type: "block", opener, closer: intended ?? closer, early: intended && closer };
}

function opensParagraph(source: string, { start, prefix }: Marker): boolean {
  const above = source.slice(Math.max(0, start - lookaround), start - prefix.length);
  return /(?:^|(?:^|\n)(?:[ \t>]*|---)\r?\n)$/.test(above);
}

/** Whether text such as `+1 -1` after the language is fence metadata, and not a flattened diff. */
function hasOwnMeta(source: string, opener: Marker): boolean {
  if (!/^diff\s+[-+]/.test(opener.rest) || !containerPrefix.test(opener.prefix)) return false;
  // A formatter joins only a fence that touches what is above it.
  const isCounts = /^diff(?:[\s,/]+[-+]\d+)+(?:\s+\w+=.*|\s*)$/.test(opener.rest);
  if (!isCounts && !opensParagraph(source, opener)) return false;
  const closer = findCloser(source, opener, opener.end);
  return closer !== undefined && !/^[ \t>]*<\/Code/m.test(source.slice(opener.end, closer.start));
}

function inInlineCode({ prefix, rest }: Marker): boolean {
  return prefix.replace(/(`+).*?\1/g, "").includes("`") && rest.includes("`");
}

/** How many characters to read around a match. The limit keeps a very long line cheap to scan. */
const lookaround = 400;

function findMarker(source: string, pattern: RegExp, from: number): Marker | undefined {
  pattern.lastIndex = from;
  const match = pattern.exec(source);
  if (!match) return undefined;
  const start = match.index;
  const end = start + match[0].length;
  const before = source.slice(Math.max(0, start - lookaround), start);
  const after = source.slice(end, end + lookaround);
  return {
    start,
    end,
    prefix: before.slice(lineStart(before, before.length)),
    rest: after.slice(0, lineEnd(after, 0)),
  };
}

const fenceRuns = { "`": /`{3,}/g, "~": /~{3,}/g };

/** MDX has no indented code, so a closing fence may be indented by any amount. */
function findCloser(source: string, opener: Marker, from: number): Marker | undefined {
  const pattern = fenceRuns[source[opener.start] === "`" ? "`" : "~"];
  const prefix = opener.prefix.includes(">") ? /^[ \t>]*$/ : /^[ \t]*$/;
  for (
    let run = findMarker(source, pattern, lineEnd(source, from));
    run;
    run = findMarker(source, pattern, run.end)
  ) {
    const longEnough = run.end - run.start >= opener.end - opener.start;
    if (longEnough && run.rest.trim() === "" && prefix.test(run.prefix)) return run;
  }
  return undefined;
}

/** If `closer` is really a context line of the diff, returns the fence that was meant to close it. */
function intendedCloser(source: string, opener: Marker, closer: Marker): Marker | undefined {
  const indent = opener.prefix.length;
  if (closer.prefix.length <= indent) return undefined;
  let intended = findCloser(source, opener, closer.end);
  while (intended && intended.prefix.length > indent)
    intended = findCloser(source, opener, intended.end);
  if (!intended) return undefined;

  const between = source.slice(
    nextLineStart(source, closer.end),
    intended.start - intended.prefix.length,
  );
  const lines = between.split(/\r?\n/).map((line) => line.slice(indent));
  const first = lines.find((line) => line.trim() !== "") ?? "";
  const isDiff = lines.every((line) => /^(?:[-+ \\]|@@|$)/.test(line));
  // A tag after `closer` means that it really closes the fence. The exception is a diff of another
  // plan, where a tag follows both candidates.
  const tagFollows = /^[\s>]*<(?:\/CodeDiff|Annotation)\b/.test(
    source.slice(intended.end, intended.end + lookaround),
  );
  return isDiff &&
    ((tagFollows && !/^\s*<Annotation\b/.test(first)) ||
      !/^\s{0,4}<\/?(?:CodeDiff|Annotation)\b/.test(first))
    ? intended
    : undefined;
}

function flattenedEnd(source: string, opener: Marker, marks: string): number {
  const closingTag = source.indexOf("</Code", lineEnd(source, opener.end));
  const region = source.slice(
    opener.end,
    closingTag < 0 ? lineEnd(source, opener.end) : closingTag,
  );
  const annotation = region.indexOf("<Annotation");
  const last = region.lastIndexOf(marks, annotation < 0 ? region.length : annotation);
  return last < 0 ? lineEnd(source, opener.end) : opener.end + last + marks.length;
}
