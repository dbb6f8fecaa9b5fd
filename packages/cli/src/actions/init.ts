import { type HookedAgent, installHooks } from "@plandiff/hook";
import { findGitRoot } from "@plandiff/system";
import { exitCodes, UsageError } from "../exit.ts";
import { writeWorkflow } from "../init/workflow.ts";
import { printable } from "../terminal.ts";

/** The options of `plandiff init`. */
export interface InitFlags {
  ci?: true;
  package?: string;
  agent?: HookedAgent;
}

/** Writes the files that the flags ask for at the repository's root, and says what it did. */
export async function init(flags: InitFlags): Promise<number> {
  const root = findGitRoot(".");
  if (!root) throw new UsageError("this folder is not in a git repository. Run `git init` first.");
  if (flags.ci) print(await writeWorkflow(root, flags.package));
  if (flags.agent) print(await installHooks(flags.agent, root));
  return exitCodes.fine;
}

function print(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(""));
}
