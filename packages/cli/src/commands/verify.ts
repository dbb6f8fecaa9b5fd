import { type Command, Option } from "commander";
import type { VerifyFlags } from "../actions/verify.ts";
import { excludeOption, formatOption, repoOption } from "./shared-options.ts";

const states: NonNullable<VerifyFlags["expect"]>[] = ["pending", "applied"];

/** Adds `plandiff verify`. */
export function addVerify(program: Command): void {
  program
    .command("verify")
    .description("compare plans with the code")
    .argument(
      "[paths...]",
      "files, folders, globs, or - for standard input (default: every plan below here that git does not ignore)",
    )
    .addOption(repoOption())
    .option("--ref <ref>", "read this commit in place of the working tree")
    .addOption(new Option("--expect <state>", "fail on a diff in any other state").choices(states))
    .option(
      "--since <ref>",
      "with --expect applied, also fail on each change since this commit that no plan shows",
    )
    .addOption(excludeOption())
    .option(
      "--in-order",
      "take the plans as steps that build on each other, as a tutorial's pages do",
    )
    .addOption(
      new Option(
        "--approved",
        "verify the text that was approved, and fail if the plan now does something else",
      ).conflicts("fix"),
    )
    .option("--fix", "repair what check --fix does, and give hunks their line numbers in the code")
    .option("--strict", "fail on warnings too")
    .addOption(formatOption())
    .addHelpText(
      "after",
      `
Examples:
  plandiff verify --fix plan.mdx
  plandiff verify --expect pending --ref main plan.mdx
  plandiff verify --expect applied --since main --exclude package-lock.json plan.mdx`,
    )
    .action(async (paths: string[], options: VerifyFlags, command: Command) => {
      if (options.since !== undefined && options.expect !== "applied") {
        command.error("error: option '--since <ref>' needs '--expect applied'");
      }
      const { verify } = await import("../actions/verify.ts");
      process.exitCode = await verify(paths, options);
    });
}
