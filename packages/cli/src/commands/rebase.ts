import type { RebaseOptions } from "@plandiff/api";
import type { Command } from "commander";
import { repoOption } from "./shared-options.ts";

/** Adds `plandiff rebase`. */
export function addRebase(program: Command): void {
  program
    .command("rebase")
    .description("carry a stale plan onto the working tree")
    .argument("<plan>", "the plan to rewrite, or - to filter standard input")
    .option(
      "--from <ref>",
      "the commit that it was written for (default: the newest at which it was pending)",
    )
    .addOption(repoOption())
    .addHelpText(
      "after",
      `
Examples:
  plandiff rebase plans/retries.mdx
  plandiff rebase plans/retries.mdx --from v2.1.0`,
    )
    .action(async (plan: string, options: RebaseOptions) => {
      const { rebase } = await import("../actions/rebase.ts");
      process.exitCode = await rebase(plan, options);
    });
}
