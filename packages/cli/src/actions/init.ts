import { findGitRoot } from "@plandiff/capture";
import { exitCodes, UsageError } from "../exit.ts";
import { writeWorkflow } from "../init/workflow.ts";
import { printable } from "../terminal.ts";

/** The options of `plandiff init`. */
export interface InitFlags {
  ci?: true;
}

/** Writes the files that the flags ask for at the repository's root, and says what it did. */
export async function init(flags: InitFlags): Promise<number> {
  const root = findGitRoot(".");
  if (!root) throw new UsageError("this folder is not in a git repository. Run `git init` first.");
  const lines = flags.ci ? await writeWorkflow(root) : [];
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(""));
  return exitCodes.fine;
}
