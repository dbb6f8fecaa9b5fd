/** What is at a path. A link's bytes are its target. */
export type Entry =
  | { type: "missing" | "folder" | "submodule" }
  | {
      type: "file" | "link";
      bytes: Buffer;
      /** As git writes it. Absent where the file system does not tell. */
      mode?: string;
      /** Whether the bytes are what git would store, in place of those on the disk. */
      isConverted?: boolean;
    };

/**
 * Looks at a path from the repository's root, and follows no link. It is only ever given a path
 * whose parent it has called a folder.
 */
export type ReadEntry = (path: string) => Promise<Entry>;

/** One version of the code. It never changes, and each of its paths is read at most once. */
export interface Tree {
  /** What is at a path from the root. It follows no link. */
  read(path: string): Promise<Entry>;
  /** Another tree, with these entries in place of this one's. */
  with(entries: Iterable<readonly [path: string, entry: Entry]>): Tree;
  /** The entries that `with` has set. */
  readonly edits: ReadonlyMap<string, Entry>;
}

/** The tree that a reader gives. */
export function createTree(readEntry: ReadEntry): Tree {
  const known = new Map<string, Promise<Entry>>();
  const look = async (path: string): Promise<Entry> => {
    const slash = path.lastIndexOf("/");
    const isInFolder = slash < 0 || (await read(path.slice(0, slash))).type === "folder";
    return isInFolder ? readEntry(path) : { type: "missing" };
  };
  const read: ReadEntry = (path) => {
    const entry = known.get(path) ?? look(path);
    known.set(path, entry);
    return entry;
  };
  return editedTree(read, new Map());
}

function editedTree(readBelow: ReadEntry, edits: ReadonlyMap<string, Entry>): Tree {
  let folders: Set<string> | undefined;
  return {
    edits,
    with: (entries) => editedTree(readBelow, new Map([...edits, ...entries])),
    async read(path) {
      const entry = edits.get(path) ?? (await readBelow(path));
      if (entry.type !== "missing") return entry;
      folders ??= foldersOf(
        [...edits].flatMap(([name, { type }]) => (type === "missing" ? [] : name)),
      );
      return folders.has(path) ? { type: "folder" } : entry;
    },
  };
}

/** Every folder that one of some paths is in. */
export function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) {
    for (const { index } of path.matchAll(/\//g)) folders.add(path.slice(0, index));
  }
  return folders;
}

/** Git's mode of a symbolic link. */
export const linkMode = "120000";

/** Git's mode of a submodule. */
export const submoduleMode = "160000";
