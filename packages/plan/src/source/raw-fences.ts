import { moduleCodeEnd, templateEnd } from "./script-end.ts";
import { lineEnd, lineStart, nextLineStart, type Span } from "./span.ts";

/** A run of backticks or tildes that MDX takes, or that its author meant, as a fence. */
export interface Run extends Span {
  /** What stands before it on its line. */
  prefix: string;
  /** What follows it on its line. */
  rest: string;
}

/** The fence of a CodeDiff or a CodeSnippet, as the raw source shows it. */
export type RawFence =
  | { type: "flattened"; opener: Run; end: number }
  | { type: "unclosed"; opener: Run }
  | {
      type: "block";
      opener: Run;
      closer: Run;
      /** The line that closes it too soon. */
      early?: Run;
    };

const landmark =
  /`{3,}|~{3,}|<\/?(?:CodeDiff|CodeSnippet|Annotation)\b|\{\s{0,80}(?:\/\*|(?=`[^`]))|^(?:import|export) /gm;
/** YAML front matter, from the start of a text. */
export const frontMatter = /^---[ \t]*\r?\n.*?\n---[ \t]*(?:\r?\n|$)/s;
const containerPrefix = /^(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*$/;
const diffStart = /^diff\s+(?:@@|diff --git |Index: |[-+])/;

/**
 * Finds the fences of our components without a parser. When a fence is broken, MDX reads the rest
 * of the document as something else, so only the raw text shows the cause.
 */
export function* rawFences(source: string): Generator<RawFence> {
  let component: string | undefined;
  let inAnnotation = false;
  // After one statement that never ends, looking for the end of each would take quadratic time.
  let readsModuleCode = true;

  for (let at = frontMatter.exec(source)?.[0].length ?? 0; ; ) {
    const run = findRun(source, landmark, at);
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
      const ours = component !== undefined && !inAnnotation;
      const isInline = found[0] === "`" && run.rest.includes("`");
      if (
        ours &&
        (opensLine || /\S>\s*$/.test(run.prefix)) &&
        (isInline || (diffStart.test(run.rest) && !hasOwnMeta(source, run)))
      ) {
        at = flattenedEnd(source, run, found);
        yield { type: "flattened", opener: run, end: at };
      } else if (opensLine && !isInline) {
        const closer = findCloser(source, run, run.end);
        if (!closer) {
          if (ours) yield { type: "unclosed", opener: run };
          return;
        }
        const meant =
          ours && component === "CodeDiff" ? meantCloser(source, run, closer) : undefined;
        at = (meant ?? closer).end;
        if (ours)
          yield { type: "block", opener: run, closer: meant ?? closer, early: meant && closer };
      }
    }
  }
}

function opensParagraph(source: string, { start, prefix }: Run): boolean {
  const above = source.slice(Math.max(0, start - reach), start - prefix.length);
  return /(?:^|(?:^|\n)(?:[ \t>]*|---)\r?\n)$/.test(above);
}

/** Whether `+1 -1` after the language is the author's own, and not the diff's first lines. */
function hasOwnMeta(source: string, opener: Run): boolean {
  if (!/^diff\s+[-+]/.test(opener.rest) || !containerPrefix.test(opener.prefix)) return false;
  // A formatter joins only a fence that touches what is above it.
  const isCounts = /^diff(?:[\s,/]+[-+]\d+)+(?:\s+\w+=.*|\s*)$/.test(opener.rest);
  if (!isCounts && !opensParagraph(source, opener)) return false;
  const closer = findCloser(source, opener, opener.end);
  return closer !== undefined && !/^[ \t>]*<\/Code/m.test(source.slice(opener.end, closer.start));
}

function inInlineCode({ prefix, rest }: Run): boolean {
  return prefix.replace(/(`+).*?\1/g, "").includes("`") && rest.includes("`");
}

/** Far more than a line of prefix or an info string needs, and it keeps a huge line cheap. */
const reach = 400;

function findRun(source: string, pattern: RegExp, from: number): Run | undefined {
  pattern.lastIndex = from;
  const match = pattern.exec(source);
  if (!match) return undefined;
  const start = match.index;
  const end = start + match[0].length;
  const before = source.slice(Math.max(0, start - reach), start);
  const after = source.slice(end, end + reach);
  return {
    start,
    end,
    prefix: before.slice(lineStart(before, before.length)),
    rest: after.slice(0, lineEnd(after, 0)),
  };
}

const fenceRuns = { "`": /`{3,}/g, "~": /~{3,}/g };

/** MDX has no indented code, so a closing fence may be indented by any amount. */
function findCloser(source: string, opener: Run, from: number): Run | undefined {
  const pattern = fenceRuns[source[opener.start] === "`" ? "`" : "~"];
  const prefix = opener.prefix.includes(">") ? /^[ \t>]*$/ : /^[ \t]*$/;
  for (
    let run = findRun(source, pattern, lineEnd(source, from));
    run;
    run = findRun(source, pattern, run.end)
  ) {
    const longEnough = run.end - run.start >= opener.end - opener.start;
    if (longEnough && run.rest.trim() === "" && prefix.test(run.prefix)) return run;
  }
  return undefined;
}

/** If `closer` is really a context line: the fence that the diff goes on to. */
function meantCloser(source: string, opener: Run, closer: Run): Run | undefined {
  const indent = opener.prefix.length;
  if (closer.prefix.length <= indent) return undefined;
  let meant = findCloser(source, opener, closer.end);
  while (meant && meant.prefix.length > indent) meant = findCloser(source, opener, meant.end);
  if (!meant) return undefined;

  const between = source.slice(
    nextLineStart(source, closer.end),
    meant.start - meant.prefix.length,
  );
  const lines = between.split(/\r?\n/).map((line) => line.slice(indent));
  const first = lines.find((line) => line.trim() !== "") ?? "";
  const isDiff = lines.every((line) => /^(?:[-+ \\]|@@|$)/.test(line));
  // A tag after `closer` makes it the real one, except in the diff of a plan, where one follows both.
  const tagFollows = /^[\s>]*<(?:\/CodeDiff|Annotation)\b/.test(
    source.slice(meant.end, meant.end + reach),
  );
  return isDiff &&
    ((tagFollows && !/^\s*<Annotation\b/.test(first)) ||
      !/^\s{0,4}<\/?(?:CodeDiff|Annotation)\b/.test(first))
    ? meant
    : undefined;
}

function flattenedEnd(source: string, opener: Run, marks: string): number {
  const closingTag = source.indexOf("</Code", lineEnd(source, opener.end));
  const region = source.slice(
    opener.end,
    closingTag < 0 ? lineEnd(source, opener.end) : closingTag,
  );
  const annotation = region.indexOf("<Annotation");
  const last = region.lastIndexOf(marks, annotation < 0 ? region.length : annotation);
  return last < 0 ? lineEnd(source, opener.end) : opener.end + last + marks.length;
}
