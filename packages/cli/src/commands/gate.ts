import type { Command } from "commander";
import type { GateFlags } from "../actions/gate.ts";
import { excludeOption, formatOption, repoOption } from "./shared-options.ts";

/** Adds `plandiff gate`. */
export function addGate(program: Command): void {
  program
    .command("gate")
    .description("check a change against the plans that were approved, for CI")
    .argument("[paths...]", "the plans' files, folders or globs (default: plans/)")
    .requiredOption("--since <ref>", "the commit that the change starts from")
    .addOption(repoOption())
    .addOption(excludeOption())
    .option("--allow-amended", "accept a plan that changes together with its code")
    .option("--require-plan", "fail on a change of code that involves no plan")
    .option("--require-approval", "fail on a plan that is carried out with no verdict")
    .option("--summary <file>", "also append the result and its plans to this file, as Markdown")
    .option("--strict", "fail on warnings too")
    .addOption(formatOption())
    .addHelpText(
      "after",
      `
Examples:
  plandiff gate --since main
  plandiff gate --since HEAD^ --format github --summary "$GITHUB_STEP_SUMMARY"`,
    )
    .action(async (paths: string[], options: GateFlags) => {
      const { gate } = await import("../actions/gate.ts");
      process.exitCode = await gate(paths, options);
    });
}
