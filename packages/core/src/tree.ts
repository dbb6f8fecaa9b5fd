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
