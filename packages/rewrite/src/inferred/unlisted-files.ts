import { plural, quote, type Tree } from "@plandiff/core";
import {
  addList,
  allBlocks,
  type Document,
  entryMatches,
  isCodeSketch,
  type LabelledPart,
  type ListEntry,
  listEntries,
  type Named,
  report,
  type Span,
} from "@plandiff/plan";
import { namedPaths, type Outcome } from "@plandiff/verify";
import {
  foldersAboveRoot,
  isFile,
  type ListFiles,
  nearestPath,
  type Resolve,
  startsBelowRoot,
} from "./named-paths.ts";

/** A plan, its labels and the code that they are read against. */
export interface Reading {
  outcome: Outcome;
  parts: readonly LabelledPart[];
  tree: Tree;
  resolve: Resolve;
  listFiles: ListFiles;
}

type Label = Named & { index: number; span: Span };

const maxNamed = 8;

/** Reports the labelled files that are not there, and offers one list of those that nothing covers. */
export async function reportLabelledFiles(document: Document, reading: Reading): Promise<void> {
  const { outcome, tree, listFiles } = reading;
  const { plan } = outcome;
  const listed = listEntries(plan);
  const inDiffs = new Set(namedPaths(allBlocks(plan).filter(({ type }) => type === "diff")));
  const entries: Pick<ListEntry, "letter" | "path">[] = [];
  let first: Span | undefined;

  const labelled = await labelsByPath(reading);
  const outer = await foldersAboveRoot([...labelled.keys()], tree);
  for (const [path, labels] of labelled) {
    if (listed.some((entry) => entryMatches(entry, path))) continue;
    const hasDiff = inDiffs.has(path);
    if (hasDiff && !(await hasMoreThanDiffs(path, labels, reading))) continue;
    const [{ span }] = labels;
    const isThere = await isFile(tree, path);
    if (!isThere && !hasDiff) {
      if ((await tree.read(path)).type !== "missing") continue;
      if (labels.every(({ isDoubtful }) => isDoubtful)) continue;
      const isNew =
        labels.some(({ verb }) => verb === "create") ||
        (labels.some(({ mayBeNew }) => mayBeNew) && labels.every(({ verb }) => !verb));
      if (
        !isNew ||
        outer.some((folder) => path.startsWith(folder)) ||
        startsBelowRoot(path, await listFiles())
      ) {
        reportUnknown(
          document,
          span,
          path,
          isNew ? undefined : nearestPath(path, await listFiles()),
          isNew,
        );
        continue;
      }
    }
    // The diffs of a file already say what becomes of it.
    entries.push({ path, letter: hasDiff ? undefined : letterOf(labels, isThere) });
    first ??= span;
  }
  if (!first) return;
  const names = entries.slice(0, maxNamed).map(({ path }) => quote(path));
  if (entries.length > maxNamed) names.push(`${entries.length - maxNamed} more`);
  report(document, first, {
    rule: "unlisted-file",
    message: `Found labels for ${new Intl.ListFormat("en-GB").format(names)}, expected a list or diffs that cover ${entries.length === 1 ? "its change" : "their changes"}`,
    hint: "Only a diff or a list lets a file change in the gate.",
    edits: [addList(plan, entries, first)],
    editSummary: `Added a list of ${plural(entries.length, "file")}.`,
  });
}

async function labelsByPath({
  parts,
  resolve,
}: Reading): Promise<Map<string, [Label, ...Label[]]>> {
  const found = new Map<string, [Label, ...Label[]]>();
  for (const [index, { named, span }] of parts.entries()) {
    for (const each of named) {
      const path = await resolve(each.path);
      const label = { ...each, index, span };
      if (path && !found.get(path)?.push(label)) found.set(path, [label]);
    }
  }
  return found;
}

/** A letter is a promise, so the labels must agree with each other and with the repository. */
function letterOf(labels: readonly Label[], isThere: boolean): ListEntry["letter"] {
  const verbs = new Set(
    labels.flatMap(({ verb, isOptional }) => (verb && !isOptional ? verb : [])),
  );
  if (!isThere) return verbs.has("create") && !verbs.has("delete") ? "A" : undefined;
  if (verbs.size !== 1 || verbs.has("create")) return undefined;
  return verbs.has("modify") ? "M" : "D";
}

/**
 * Whether the section of one of a file's labels has a sketch that may be of that file, or is about
 * that file alone and leaves its change to prose.
 */
async function hasMoreThanDiffs(
  path: string,
  labels: readonly Label[],
  { outcome, parts, resolve }: Reading,
): Promise<boolean> {
  const diffs = allBlocks(outcome.plan).filter((block) => namedPaths([block]).includes(path));
  const own = new Set<unknown>(diffs.map(({ node }) => node));
  for (const { index } of labels) {
    const section = sectionFrom(parts, index);
    for (const part of section.filter(isCodeSketch)) {
      if (!part.under || (await resolve(part.under.path)) === path) return true;
    }
    const isAlone = section.every((part, at) => part.named.length === (at === 0 ? 1 : 0));
    const isInOverview = parts[index]?.type === "row" || parts[index]?.depth !== 0;
    const hasDiff = section.some((part) => part.type === "block" && own.has(part.node));
    if (isAlone && !isInOverview && !hasDiff) return true;
  }
  return false;
}

function sectionFrom(parts: readonly LabelledPart[], index: number): LabelledPart[] {
  const heading = parts.slice(0, index + 1).findLast((part) => part.type === "heading");
  const end = parts.findIndex(
    (part, at) => at > index && part.type === "heading" && part.level <= (heading?.level ?? 6),
  );
  return parts.slice(index, end < 0 ? undefined : end);
}

function reportUnknown(
  document: Document,
  span: Span,
  path: string,
  nearest: string | undefined,
  isNew: boolean,
): void {
  const advice = "Write the path from the root of the repository";
  report(document, span, {
    rule: "unknown-file",
    message: isNew
      ? `Found the new file ${quote(path)}, whose path seems to start in another folder, expected a path from the root`
      : `Found a label for ${quote(path)}, which is not there, expected a file that exists or that the plan creates`,
    hint: isNew
      ? `${advice}, or put the file in a list if it is right.`
      : `${nearest ? `The nearest is ${quote(nearest)}. ` : ""}${advice}, or label a new file with \`Create:\`.`,
  });
}
