import { existsSync, realpathSync } from "node:fs";
import { findGitRoot, markWorktree, previewChange, type Target } from "@plandiff/capture";
import type { ChatChange } from "../format/format-messages.ts";
import { type Guards, guarded, withinSize } from "./guarded.ts";

/** Collects a change, once the command has run. */
export interface Collector {
  collect(): Promise<ChatChange | undefined>;
  close(): Promise<void>;
}

/** Collects a target as it is after the command. */
export function targetCollector(target: Target, guards: Guards): Collector {
  return withNothingToClose(async () => {
    if (target.kind === "worktree" && isOutsideGit(target.repo ?? ".")) return undefined;
    return guarded(
      async (context) => withinSize(await previewChange(target, context), guards),
      guards,
    );
  });
}

/** Collects what changes in a folder's repository from now on. */
export async function sinceNowCollector(folder: string, guards: Guards): Promise<Collector> {
  if (isOutsideGit(folder)) return withNothingToClose(async () => undefined);
  const mark = await guarded((context) => markWorktree(folder, context), guards);
  if ("skipped" in mark) return withNothingToClose(async () => mark);
  return {
    collect: () =>
      guarded(async (context) => withinSize(await mark.changes(context), guards), guards),
    close: mark.close,
  };
}

function withNothingToClose(collect: Collector["collect"]): Collector {
  return { collect, close: async () => {} };
}

/** It does not ask git, which such a folder's machine need not have. A missing folder is a failure. */
function isOutsideGit(folder: string): boolean {
  return existsSync(folder) && findGitRoot(realpathSync(folder)) === undefined;
}
