/** A change in a local repository. `repo` is any folder of it, by default the working directory. */
export type LocalTarget = { repo?: string } & (
  | { kind: "worktree" }
  | { kind: "base-worktree"; base: string }
  | { kind: "commits"; base: string; head: string }
);

/** A change on a remote, which is fetched into a bare repository under `cacheDir`. */
export type RemoteTarget = { repo?: string; remote?: string; cacheDir?: string } & (
  | { kind: "branch"; branch: string; base?: string }
  | { kind: "pr"; number: number }
);

/** The difference between two folders. `ignore` has lines of a `.gitignore`. */
export interface FolderTarget {
  kind: "folders";
  baseline: string;
  final: string;
  ignore?: readonly string[];
}

/** A patch of any number of files. */
export interface PatchTarget {
  kind: "patch";
  patch: string | Uint8Array;
}

/** What to capture. */
export type Target = LocalTarget | RemoteTarget | FolderTarget | PatchTarget;
