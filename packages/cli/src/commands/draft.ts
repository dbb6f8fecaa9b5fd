import type { Command } from "commander";
import type { DraftOptions } from "../actions/draft.ts";
import { addAgentOptions } from "../agent/options.ts";
import { addTargetOptions } from "../targets/options.ts";

/** Adds `plandiff draft`. */
export function addDraft(program: Command): void {
  const command = program
    .command("draft")
    .description("write a change as a plan")
    .option("-o, --output <file>", "where to write (default: standard output)")
    .option("--force", "replace that file if it exists")
    .option("--update <plan>", "rewrite this plan's diffs from the change, and keep its prose");
  addAgentOptions(addTargetOptions(command))
    .addHelpText(
      "after",
      `
Examples:
  plandiff draft -o plans/retries.mdx
  plandiff draft --base main --head retries
  plandiff draft --update plans/retries.mdx --base main
  plandiff draft --agent claude -o plans/retries.mdx`,
    )
    .action(async (options: DraftOptions) => {
      if (options.update !== undefined) {
        const { updateDraft } = await import("../actions/draft-update.ts");
        process.exitCode = await updateDraft(options.update, options);
        return;
      }
      const { draft } = await import("../actions/draft.ts");
      process.exitCode = await draft(options);
    });
}
