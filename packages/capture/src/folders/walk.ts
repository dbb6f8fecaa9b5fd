import type { ReportPath } from "../diagnostics.ts";
import { type Entry, entryAt, listFolder, readContent, sameContent } from "./entries.ts";
import type { Skip } from "./skipped-paths.ts";
import { yieldToEventLoop } from "./yield-to-event-loop.ts";

/** A file or a link as git would store it. */
export interface Blob {
  /** A byte string. */
  path: string;
  mode: "100644" | "100755" | "120000";
  content: Buffer;
}

/** A file before and after. At least one side is there. */
export interface FileChange {
  old?: Blob;
  next?: Blob;
}

/** What a walk leaves out, and where it reports. */
export interface Walk {
  reserved: ReadonlyMap<string, Skip>;
  ignoreMatcher(): (path: string, isFolder: boolean) => boolean;
  report: ReportPath;
  signal?: AbortSignal;
  found(change: FileChange): void;
}

/** What the baseline has at a path, and what the final folder has. */
type Pair = [old: Entry | undefined, next: Entry | undefined];

/** Walks two folders side by side, and reports each file that differs. Either may be absent. */
export async function compareFolders(folders: Pair, path: string, walk: Walk): Promise<void> {
  const [oldNames, newNames] = folders.map((folder) => folder && listFolder(folder));
  if (path) reportEmptyFolder(oldNames?.size, newNames?.size, path, walk.report);
  const ignores = walk.ignoreMatcher();

  for (const name of [...new Set([...(oldNames ?? []), ...(newNames ?? [])])].sort()) {
    await yieldToEventLoop(walk.signal);
    const child = path ? `${path}/${name}` : name;
    const reason = name === ".git" ? gitFolder : walk.reserved.get(child);
    if (reason) {
      walk.report(reason[0], child, reason[1]);
      continue;
    }
    let isIgnored = false;
    const look = (folder?: Entry, names?: Set<string>): Entry | undefined => {
      if (!folder || !names?.has(name)) return undefined;
      // A name that is ignored as both file and folder is never read, so it may vanish safely.
      const entry =
        ignores(child, false) && ignores(child, true) ? undefined : entryAt(folder.root, child);
      if (entry && !ignores(child, entry.stats.isDirectory())) return entry;
      isIgnored = true;
      return undefined;
    };
    const pair: Pair = [look(folders[0], oldNames), look(folders[1], newNames)];
    if (isIgnored) walk.report("ignored", child, "is left out: it matches an ignore pattern");
    await compareEntries(pair, child, walk);
  }
}

const gitFolder: Skip = ["git-folder", "is left out: it is git's own"];
const isFolder = (entry: Entry): boolean => entry.stats.isDirectory();
const isBlob = ({ stats }: Entry): boolean => stats.isFile() || stats.isSymbolicLink();
const isSpecial = (entry?: Entry): boolean => !!entry && !isFolder(entry) && !isBlob(entry);

async function compareEntries(pair: Pair, path: string, walk: Walk): Promise<void> {
  const special = "a pipe, a socket or a device";
  // The baseline's entry is skipped too, or it would look deleted.
  if (isSpecial(pair[1])) return walk.report("special-file", path, `is left out: it is ${special}`);
  if (isSpecial(pair[0])) {
    walk.report("special-file", path, `is ${special} in the baseline, which a patch cannot remove`);
  }
  reportPermissions(pair, path, walk.report);
  const only = (test: (entry: Entry) => boolean): Pair =>
    pair.map((entry) => (entry && test(entry) ? entry : undefined)) as Pair;
  const [blobs, folders] = [only(isBlob), only(isFolder)];
  if (blobs.some(Boolean)) await compareBlobs(blobs, walk);
  if (folders.some(Boolean)) await compareFolders(folders, path, walk);
}

async function compareBlobs([a, b]: Pair, { signal, found }: Walk): Promise<void> {
  if (a && b && modeOf(a) === modeOf(b) && (await sameContent(a, b, signal))) return;
  const read = async (entry: Entry): Promise<Blob> => ({
    path: entry.path,
    mode: modeOf(entry),
    content: await readContent(entry, signal),
  });
  found({ old: a && (await read(a)), next: b && (await read(b)) });
}

function modeOf({ stats }: Entry): Blob["mode"] {
  if (stats.isSymbolicLink()) return "120000";
  return stats.mode & 0o100 ? "100755" : "100644";
}

/** `old` and `next` count a folder's entries, and are absent where that side has no folder. */
function reportEmptyFolder(
  old: number | undefined,
  next: number | undefined,
  path: string,
  report: ReportPath,
): void {
  if (next === 0 && old !== 0) {
    report("empty-folder", path, "is an empty folder, which a patch cannot hold");
  } else if (old === 0 && next === undefined) {
    report("empty-folder", path, "was an empty folder, whose removal a patch cannot hold");
  }
}

/** What a new file or folder gets under the two common umasks. */
const usualPermissions = [0o644, 0o664, 0o755, 0o775];

function reportPermissions([a, b]: Pair, path: string, report: ReportPath): void {
  if (!b || b.stats.isSymbolicLink()) return;
  const bits = ({ stats }: Entry): number => stats.mode & 0o7777;
  const octal = (entry: Entry): string => bits(entry).toString(8).padStart(3, "0");
  const cannot = "which a patch cannot hold";
  if (!a || !(isFolder(b) ? isFolder(a) : a.stats.isFile())) {
    if (usualPermissions.includes(bits(b))) return;
    report("permissions", path, `is new with the permissions ${octal(b)}, ${cannot}`);
    return;
  }
  const carried = b.stats.isFile() && modeOf(a) !== modeOf(b) ? 0o111 : 0;
  if (((bits(a) ^ bits(b)) & ~carried) === 0) return;
  report("permissions", path, `went from the permissions ${octal(a)} to ${octal(b)}, ${cannot}`);
}
