import { type Entry, type Finding, type Problem, quote, type Tree } from "@plandiff/core";
import {
  createDocument,
  type Document,
  formatEntry,
  isPattern,
  type ListEntry,
  listEntries,
  type Plan,
  report,
  sortedProblems,
  statusOf,
} from "@plandiff/plan";

/** How an entry of a list stands. It is `skipped` if only a comparison with a base could tell. */
export interface EntryResult {
  entry: ListEntry;
  state: "pending" | "applied" | "conflict" | "skipped";
  /** Why it was skipped. */
  reason?: string;
}

/** How one of the plan's diffs stands. */
interface DiffState {
  paths: { old?: string; new?: string };
  state: EntryResult["state"];
}

/**
 * What one version of the code shows of an entry, before it is known whether the work has begun.
 * A file is known to be `changed` only if its own diffs are applied.
 */
type Sign = "pending" | "applied" | "changed" | "missing" | "folder" | "unknown";

/**
 * Finds how each entry stands, and reports those that the code contradicts. Unless `moment` is
 * given, the code is from before the work if no other part of the plan looks done in it.
 */
export async function verifyEntries(
  document: Document,
  plan: Plan,
  tree: Tree,
  diffs: readonly DiffState[],
  { moment, where = "" }: { moment?: "pending" | "applied"; where?: string },
): Promise<EntryResult[]> {
  const entries = listEntries(plan);
  if (entries.length === 0) return [];
  const named = [...entries.map(({ path }) => path), ...diffs.flatMap(pathsOf)];
  const signs: Sign[] = [];
  for (const entry of entries) signs.push(await signOf(entry, tree, diffs, named));
  const isBefore = moment
    ? moment === "pending"
    : !["in-progress", "completed"].includes(statusOf(plan)) && looksUnbegun(signs, diffs);

  return entries.map((entry, index): EntryResult => {
    const sign = signs[index] ?? "unknown";
    const finding = contradiction(entry, sign, isBefore, where);
    if (finding) {
      report(document, entry.span, finding);
      return { entry, state: "conflict" };
    }
    if (sign === "applied" || (sign === "changed" && !isBefore)) return { entry, state: "applied" };
    if (sign === "pending" || isBefore) return { entry, state: "pending" };
    const reason = entry.letter ? "only `--since` can tell" : "it only allows a change";
    return { entry, state: "skipped", reason };
  });
}

/**
 * A plan is unbegun while nothing of it looks done. With no diff to go by, one entry that looks done
 * among pending ones is taken for a mistake.
 */
function looksUnbegun(signs: readonly Sign[], diffs: readonly DiffState[]): boolean {
  const states = diffs.map(({ state }) => state);
  if (states.includes("applied") || states.includes("conflict")) return false;
  const done = signs.filter((sign) => sign === "applied");
  return (
    done.length === 0 ||
    states.includes("pending") ||
    (signs.includes("pending") && done.length <= 1)
  );
}

function pathsOf({ paths }: DiffState): string[] {
  return Object.values(paths);
}

async function signOf(
  entry: ListEntry,
  tree: Tree,
  diffs: readonly DiffState[],
  named: readonly string[],
): Promise<Sign> {
  const { letter, path } = entry;
  const ifAbsent = letter
    ? ({ A: "pending", M: "missing", D: "applied" } as const)[letter]
    : "unknown";
  if (isPattern(entry)) {
    // No file can match if the folder above the first wildcard is not there.
    const folder = path.replace(/\*.*/s, "").split("/").slice(0, -1).join("/");
    return folder === "" || (await typeAt(folder, tree)) === "folder" ? "unknown" : ifAbsent;
  }
  const type = await typeAt(path, tree);
  if (type === "folder") {
    // The plan may turn a folder into a file, or a file into a folder.
    const isSwapped = letter && letter !== "M" && named.some((each) => each.startsWith(`${path}/`));
    return isSwapped ? ifAbsent : "folder";
  }
  if (type === "missing") return ifAbsent;
  if (letter !== "M") return letter ? (letter === "A" ? "applied" : "pending") : "unknown";
  const own = diffs.filter((diff) => pathsOf(diff).includes(path));
  return own.length > 0 && own.every(({ state }) => state === "applied") ? "changed" : "unknown";
}

/** An accent can be one character or two. */
async function typeAt(path: string, tree: Tree): Promise<Entry["type"]> {
  for (const spelling of new Set([path, path.normalize("NFC"), path.normalize("NFD")])) {
    // What cannot be read, such as a file that is too large, is there all the same.
    const { type } = await tree.read(spelling).catch(() => ({ type: "file" }) as const);
    if (type !== "missing") return type;
  }
  return "missing";
}

function contradiction(
  entry: ListEntry,
  sign: Sign,
  isBefore: boolean,
  where: string,
): Finding | undefined {
  const { letter, path, span } = entry;
  const rule = "conflict";
  if (sign === "folder") {
    return {
      rule,
      message: `Found ${quote(path)}, which is a folder${where}, expected a file`,
      hint: `To list all of a folder, write ${quote(`${path}/`)}.`,
      edits: [{ ...span, text: formatEntry({ ...entry, path: `${path}/` }) }],
    };
  }
  if (sign !== "missing" && !(sign === "applied" && isBefore)) return undefined;
  const ifBegun = "If the work has begun, set `status: in-progress`.";
  if (letter === "A") {
    return {
      rule,
      message: `Found ${quote(path)} already there${where}, expected no such file, since the plan adds it`,
      hint: `Write \`M\` for a file that is to change. ${ifBegun}`,
    };
  }
  return {
    rule,
    message: `Found no file at ${quote(path)}${where}, expected one to ${letter === "M" ? "modify" : "delete"}`,
    hint: `Write the path from the root of the repository. ${letter === "M" ? "A new file takes `A`." : ifBegun}`,
  };
}

/** Some problems, with an error for each entry that is known to be in the other state. */
export function withUnexpectedEntries(
  { plan, problems, entries }: { plan: Plan; problems: Problem[]; entries: readonly EntryResult[] },
  expect: "pending" | "applied",
): Problem[] {
  const document = createDocument(plan.source, problems);
  for (const { entry, state } of entries) {
    if (!entry.letter || state !== (expect === "applied" ? "pending" : "applied")) continue;
    report(document, entry.span, {
      rule: "unexpected-state",
      message: `Found the entry ${quote(`${entry.letter} ${entry.path}`)} ${state}, expected it ${expect}`,
    });
  }
  return sortedProblems(document);
}

/**
 * A tree in which the files that a plan lists as `A` or `D` have come and gone, or are back as they
 * were. This is for the next plan of a series. What such a file holds is unknown, so it is empty.
 */
export async function withListedFiles(
  tree: Tree,
  plan: Plan,
  moment: "pending" | "applied",
): Promise<Tree> {
  const edits: [string, Entry][] = [];
  for (const entry of listEntries(plan)) {
    if (isPattern(entry) || !entry.letter || entry.letter === "M") continue;
    if ((entry.letter === "A") !== (moment === "applied")) {
      edits.push([entry.path, { type: "missing" }]);
    } else if ((await typeAt(entry.path, tree)) === "missing") {
      edits.push([entry.path, { type: "file", bytes: Buffer.alloc(0) }]);
    }
  }
  return edits.length > 0 ? tree.with(edits) : tree;
}
