import type { Command } from "commander";
import type { CheckOptions } from "../actions/check.ts";
import { formatOption } from "./shared-options.ts";

/** Adds `plandiff check`. */
export function addCheck(program: Command): void {
  program
    .command("check")
    .description("find the problems in plans")
    .argument(
      "[paths...]",
      "files, folders, globs, or - for standard input (default: every plan below here that git does not ignore)",
    )
    .option("--fix", "repair what has exactly one repair; with -, print the repaired plan")
    .option("--allow-empty", "pass on a folder that holds no plan")
    .option("--strict", "fail on warnings too")
    .option(
      "--standalone",
      "also refuse imports, expressions and unknown components, as build does",
    )
    .addOption(formatOption())
    .addHelpText(
      "after",
      `
Examples:
  plandiff check
  plandiff check --fix plan.mdx
  plandiff check --strict "plans/**/*.mdx"
  plandiff check --format json - < plan.mdx`,
    )
    .action(async (paths: string[], options: CheckOptions) => {
      const { check } = await import("../actions/check.ts");
      process.exitCode = await check(paths, options);
    });
}
