import type { Command } from "commander";
import type { PatchOptions } from "../actions/patch.ts";
import { repoOption } from "./shared-options.ts";

/** Adds `plandiff patch`. */
export function addPatch(program: Command): void {
  program
    .command("patch")
    .description("print a plan as one patch for git apply")
    .argument("<plan>", "a plan, or - for standard input")
    .addOption(repoOption())
    .addHelpText(
      "after",
      `
Examples:
  plandiff patch plan.mdx | git apply
  plandiff patch plan.mdx --repo ../service > change.patch`,
    )
    .action(async (plan: string, options: PatchOptions) => {
      const { patch } = await import("../actions/patch.ts");
      process.exitCode = await patch(plan, options);
    });
}
