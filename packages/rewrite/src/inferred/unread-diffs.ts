import { hasWords, quote, type Tree } from "@plandiff/core";
import { matchLines } from "@plandiff/diff";
import {
  allBlocks,
  codeOf,
  type DiffText,
  type Document,
  lineEnd,
  nameFence,
  type Replacement,
  readEnvelope,
  replacementsIn,
  replaceWithDiffs,
  report,
  type Span,
} from "@plandiff/plan";
import { textFileOf } from "@plandiff/verify";
import { isFile } from "./named-paths.ts";
import { absentLine, type PlacedPair, placePair } from "./place-pair.ts";
import type { Reading } from "./unlisted-files.ts";

/** Reports each change that is written so that nothing compares it, and offers its diff. */
export async function reportUnreadDiffs(document: Document, reading: Reading): Promise<void> {
  const { outcome, parts } = reading;
  const replacements = replacementsIn(parts);
  // Each file with the plan's diffs and the pairs so far, so that no two change the same lines.
  const changed = new Map<string, string[]>();
  for (const replacement of replacements) await offerPairs(document, replacement, changed, reading);

  for (const [index, part] of parts.entries()) {
    const code = codeOf(part);
    if (!code || replacements.some(({ first }) => first === part.span)) continue;
    const diffs = readEnvelope(code);
    if (diffs) {
      report(document, openingOf(document, part.span), {
        rule: "inferred-diff",
        message: "Found a `*** Begin Patch` envelope, expected a diff for each of its files",
        edits: [replaceWithDiffs(outcome.plan, part.span, diffs)],
        editSummary: "Wrote the envelope as diffs.",
      });
    } else if (part.type === "block") await offerFile(document, index, reading);
  }
}

async function offerFile(document: Document, index: number, reading: Reading): Promise<void> {
  const { outcome, parts, tree, resolve } = reading;
  const [above, part] = [parts[index - 1], parts[index]];
  const path = part?.under && (await resolve(part.under.path));
  if (!part || !path) return;
  const lines = codeOf(part)?.value.split(/\r?\n/) ?? [];
  const quoted = lines.filter((line) => !/^(?:\+|@@|\s*$)/.test(line));
  const file = (await linesAt(outcome.tree(), path)) ?? (await linesAt(tree, path));
  const known = new Set(file?.map((line) => line.trim()));
  const isNew = !file && quoted.length === 0 && part.under?.verb === "create";
  // Away from its label, a diff must show by its own lines that it is about that file.
  const isOwn =
    (above?.named.length === 1 && quoted.length > 0) ||
    quoted.some((line) => hasWords(line) && known.has(line.replace(/^-/, "").trim()));
  const hasChange = lines.some((line) => /^[-+]/.test(line));
  const isTaken = isNew && allBlocks(outcome.plan).some((block) => block.file === path);
  if (!hasChange || isTaken || !(isNew || (file && isOwn))) return;
  report(document, openingOf(document, part.span), {
    rule: "inferred-diff",
    message: `Found a diff that only its label ties to ${quote(path)}, expected \`file="…"\` after \`diff\``,
    edits: [nameFence(outcome.plan, part.span, path)],
  });
}

async function offerPairs(
  document: Document,
  { path: written, pairs, first, last, needless }: Replacement,
  changed: Map<string, string[]>,
  { outcome, tree, resolve }: Reading,
): Promise<void> {
  const path = await resolve(written);
  const file = path && (await linesAt(tree, path));
  if (!path || !file) return;
  let lines = changed.get(path) ?? (await linesAt(outcome.tree(), path)) ?? [];
  const diffs: DiffText[] = [];
  for (const pair of pairs) {
    const [placed, now] = [placePair(pair, file), placePair(pair, lines)];
    if (placed && now) {
      diffs.push({ path, text: diffOf(placed) });
      lines = lines.toSpliced(now.at, now.before.length, ...now.after);
      continue;
    }
    const absent = absentLine(pair, file.join("\n"), document.source.slice(0, first.start));
    if (absent === undefined) continue;
    const start = document.source.indexOf(absent.trim(), first.start);
    report(document, openingOf(document, start < 0 ? first : { start }), {
      rule: "misquoted-code",
      message: `Found ${quote(absent.trim())} in the code to be replaced, expected a line of ${quote(path)}`,
      hint: "Quote the code as the file has it. The pair can then become a diff.",
    });
  }
  if (diffs.length < pairs.length) return;
  changed.set(path, lines);
  report(document, openingOf(document, first), {
    rule: "inferred-diff",
    message: `Found code of ${quote(path)} before and after a change, expected a diff`,
    edits: [
      ...needless.map((span) => ({ ...span, text: "" })),
      replaceWithDiffs(outcome.plan, last, diffs),
    ],
    editSummary: "Wrote the two halves as a diff.",
  });
}

function diffOf({ before, after, at }: PlacedPair): string {
  const body: string[] = [];
  let next = 0;
  const addUpTo = (end: number): void => {
    while (next < end) body.push(`+${after[next++]}`);
  };
  for (const [index, keptAs] of matchLines(before, after).entries()) {
    addUpTo(keptAs);
    body.push(`${keptAs < 0 ? "-" : " "}${before[index]}`);
    if (keptAs >= 0) next++;
  }
  addUpTo(after.length);
  const newStart = after.length > 0 ? at + 1 : at;
  return `@@ -${at + 1},${before.length} +${newStart},${after.length} @@\n${body.join("\n")}\n`;
}

async function linesAt(tree: Tree, path: string): Promise<string[] | undefined> {
  if (!(await isFile(tree, path))) return undefined;
  const entry = await tree.read(path);
  return entry.type === "file" ? textFileOf(entry)?.lines.map(({ text }) => text) : undefined;
}

function openingOf({ source }: Document, { start }: Pick<Span, "start">): Span {
  return { start, end: lineEnd(source, start) };
}
