import { type Command, Option } from "commander";
import type { BuildOptions } from "../actions/build.ts";

const formats: BuildOptions["format"][] = ["html", "markdown", "json"];

/** Adds `plandiff build`. */
export function addBuild(program: Command): void {
  program
    .command("build")
    .description("turn a plan into one self-contained page, or into JSON")
    .argument("<plan>", "an MDX file, or - for standard input")
    .option(
      "-o, --output <file>",
      "where to write, or - for standard output (default: beside the plan; standard output for JSON and for a plan from standard input)",
    )
    .addOption(new Option("--format <format>", "what to write").choices(formats).default("html"))
    .addHelpText(
      "after",
      `
Examples:
  plandiff build plans/retries.mdx
  plandiff build plans/retries.mdx -o public/retries.html
  plandiff build plans/retries.mdx --format json`,
    )
    .action(async (plan: string, options: BuildOptions) => {
      const { build } = await import("../actions/build.ts");
      process.exitCode = await build(plan, options);
    });
}
