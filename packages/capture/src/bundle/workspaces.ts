import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { quote } from "@plandiff/core";
import { RepoError } from "@plandiff/repo";
import type { CaptureResult } from "../capture.ts";
import type { Target } from "../target.ts";
import { type BundleOptions, fillBundle, writeJson } from "./bundle.ts";
import { indexManifest } from "./earlier-bundle.ts";
import { replaceFolder } from "./replace-folder.ts";
import type { Workspace } from "./workspace.ts";

/** One of several workspaces to capture. Its slug names its bundle. */
export interface WorkspaceCapture extends Workspace {
  slug: string;
  target: Target;
}

/**
 * Writes a bundle for each workspace, and an index of them. One failure does not stop the others.
 * This rejects in the same cases as `captureBundle`, and for a slug that cannot name a folder.
 */
export async function captureWorkspaces(
  workspaces: readonly WorkspaceCapture[],
  options: Omit<BundleOptions, "workspace">,
): Promise<(CaptureResult & { slug: string })[]> {
  checkSlugs(workspaces.map(({ slug }) => slug));
  const targets = workspaces.map(({ target }) => target);
  return replaceFolder(options, targets, async ({ out: staging, omit }) => {
    const results: (CaptureResult & { slug: string })[] = [];
    for (const { target, ...workspace } of workspaces) {
      const out = join(staging, workspace.slug);
      await mkdir(out);
      const result = await fillBundle(target, { ...options, out, omit, workspace });
      results.push({ ...result, slug: workspace.slug });
    }
    const has = (wanted: string): boolean => results.some(({ status }) => status === wanted);
    await writeJson(join(staging, indexManifest), {
      schemaVersion: 1,
      status: ["failed", "changed"].find(has) ?? "unchanged",
      workspaces: results.map((result) => ({
        slug: result.slug,
        status: result.status,
        summary: result.status === "failed" ? undefined : result.snapshot.summary,
      })),
    });
    return results;
  });
}

function checkSlugs(slugs: readonly string[]): void {
  // Some file systems are case-insensitive.
  const taken = new Set([indexManifest]);
  for (const slug of slugs) {
    const isName = /^[\p{L}\p{N}_][\p{L}\p{N}\p{M}_.-]{0,99}$/u.test(slug);
    if (!isName || taken.has(slug.toLowerCase())) {
      const cause = isName
        ? "is taken"
        : "must be letters, digits, `_`, `.` and `-`, to name a folder";
      throw new RepoError(`the slug ${quote(slug)} ${cause}`, "bad-slug");
    }
    taken.add(slug.toLowerCase());
  }
}
