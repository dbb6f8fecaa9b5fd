import { type Command, Option } from "commander";
import type { BuildOptions } from "../actions/build.ts";
import { repoOption } from "./shared-options.ts";

const formats: BuildOptions["format"][] = ["html", "markdown", "json"];

/** Adds `plandiff build`. */
export function addBuild(program: Command): void {
  program
    .command("build")
    .description("turn plans into self-contained pages, Markdown for GitHub, or JSON")
    .argument(
      "<plans...>",
      "a plan, or - for standard input; with --out-dir, files, folders or globs",
    )
    .option(
      "-o, --output <file>",
      "where to write one plan, or - for standard output (default: a page goes beside its plan, and all else to standard output)",
    )
    .addOption(
      new Option(
        "--out-dir <dir>",
        "write every plan into this folder, with an index of the pages",
      ).conflicts("output"),
    )
    .addOption(new Option("--format <format>", "what to write").choices(formats).default("html"))
    .option("--review", "let the page take comments and a verdict, and download them as a file")
    .option("--verify", "compare the plans with the code, and mark the state of each diff")
    .addOption(repoOption())
    .option("--ref <ref>", "with --verify, read this commit in place of the working tree")
    .addHelpText(
      "after",
      `
Examples:
  plandiff build plans/retries.mdx
  plandiff build plans/retries.mdx --format markdown -o retries.md
  plandiff build plans/retries.mdx --review
  plandiff build plans/ --out-dir public --verify`,
    )
    .action(async (plans: [string, ...string[]], options: BuildOptions, command: Command) => {
      const { outDir, verify, repo, ref } = options;
      if (!verify && (repo ?? ref) !== undefined) {
        command.error(
          `error: option '${ref === undefined ? "--repo <dir>" : "--ref <ref>"}' needs '--verify'`,
        );
      }
      if (options.review && options.format !== "html")
        command.error("error: option '--review' needs '--format html'");
      if (options.review && plans.includes("-"))
        command.error(
          "error: a review is kept beside its plan, so '--review' needs the plan's file",
        );
      if (outDir === undefined && plans.length > 1) {
        command.error("error: several plans need '--out-dir <dir>'");
      }
      if (outDir !== undefined && plans.includes("-")) {
        command.error("error: a plan from standard input has no name, so it needs '-o <file>'");
      }
      if (outDir === "")
        command.error("error: option '--out-dir <dir>' needs the name of a folder");
      const { buildAll, buildOne } = await import("../actions/build.ts");
      process.exitCode = await (outDir === undefined
        ? buildOne(plans[0], options)
        : buildAll(plans, outDir, options));
    });
}
