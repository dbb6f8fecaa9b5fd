import { basename, join, resolve, sep } from "node:path";
import type { Snapshot } from "@plandiff/core";
import type { Target } from "../target.ts";

/** Where the captured files belong, for a caller that edits a copy of them. */
export interface Workspace {
  /** The workspace's name. The default is the last segment of `sourcePath`. */
  slug?: string;
  /** Where the original is. The default is the baseline, or the repository. */
  sourcePath?: string;
  /** Where the copy was while it was edited. The default is the final folder. */
  mountPath?: string;
  /** Anything else to keep with the bundle. */
  metadata?: Record<string, unknown>;
}

/** Fills in a workspace's missing fields from the target. */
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

/** The fields that say which workspace a path belongs to, and where it is there. */
export function provenance(
  { slug, sourcePath, mountPath }: Workspace,
  path: string,
): { workspace?: string; sourcePath?: string; mountPath?: string } {
  const below = (root: string | undefined): string | undefined =>
    root && join(root, path).replaceAll(sep, "/");
  return { workspace: slug, sourcePath: below(sourcePath), mountPath: below(mountPath) };
}
