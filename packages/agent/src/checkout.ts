import { realpath } from "node:fs/promises";
import type { Target } from "@plandiff/capture";
import { mayHoldSecrets, secretNames } from "@plandiff/core";
import { findGitRoot } from "@plandiff/system";
import { glob } from "tinyglobby";
import type { AgentSettings } from "./agent.ts";

/**
 * The checkout that an agent may read. There is none if it does not hold the code under review, or
 * if the agent could open a file there that must be kept from it.
 */
export async function readableCheckout(
  target: Target,
  agent: AgentSettings["name"],
  exclude: readonly string[],
): Promise<string | undefined> {
  if (target.kind !== "worktree" && target.kind !== "base-worktree") return undefined;
  if (exclude.length > 0) return undefined;
  const root = await realpath(target.repo ?? ".").then(findGitRoot, () => undefined);
  // Claude Code is denied such files by name. Codex has no setting for that.
  return root !== undefined && agent === "codex" && (await hasSecrets(root)) ? undefined : root;
}

/** Files that git ignores count too, since that is where secrets usually are. */
async function hasSecrets(root: string): Promise<boolean> {
  const paths = await glob(
    secretNames.map((name) => `**/${name}`),
    {
      cwd: root,
      dot: true,
      caseSensitiveMatch: false,
      expandDirectories: false,
      ignore: ["**/node_modules/**", "**/.git/**"],
    },
  );
  return paths.some((path) => mayHoldSecrets({ path }));
}
