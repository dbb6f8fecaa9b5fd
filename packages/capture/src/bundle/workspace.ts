import { basename, join, resolve, sep } from "node:path";
import type { Snapshot } from "@plandiff/core";
import type { Target } from "../target.ts";

/** Where the captured files belong, for a caller that edits a copy of them. */
export interface Workspace {
  /** Its name. The default is that of `sourcePath`. */
  slug?: string;
  /** Where the original is. The default is the baseline, or the repository. */
  sourcePath?: string;
  /** Where the copy was while it was edited. The default is the final folder. */
  mountPath?: string;
  /** Anything else to keep with the bundle. */
  metadata?: Record<string, unknown>;
}

/** A workspace, with what the target says in place of what the caller did not. */
export function withDefaults(
  workspace: Workspace,
  target: Target,
  snapshot: Snapshot | undefined,
): Workspace & { slug: string } {
  const folders = target.kind === "folders" ? target : undefined;
  const {
    sourcePath = folders ? resolve(folders.baseline) : snapshot?.repository?.root,
    mountPath = folders && resolve(folders.final),
    slug = basename(sourcePath ?? "") || "workspace",
    metadata = {},
  } = workspace;
  return { slug, sourcePath, mountPath, metadata };
}

/** What ties one path to its workspace. */
export function provenance(
  { slug, sourcePath, mountPath }: Workspace,
  path: string,
): { workspace?: string; sourcePath?: string; mountPath?: string } {
  const below = (root: string | undefined): string | undefined =>
    root && join(root, path).replaceAll(sep, "/");
  return { workspace: slug, sourcePath: below(sourcePath), mountPath: below(mountPath) };
}
