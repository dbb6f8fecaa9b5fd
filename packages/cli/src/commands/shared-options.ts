import { Option } from "commander";
import { reporters } from "../reporters/formats.ts";

/** The `--repo` option of the commands that compare a plan with the code. */
export function repoOption(): Option {
  return new Option(
    "--repo <dir>",
    "the folder that a plan's paths start from (default: the nearest that holds .git, else this one)",
  );
}

/** The `--exclude` option of the commands that hold a change to its plans. */
export function excludeOption(): Option {
  return new Option(
    "--exclude <pattern>",
    "let these files change or be skipped, written as in .gitignore (repeatable)",
  ).argParser((pattern: string, earlier: string[] = []) => [...earlier, pattern]);
}

/** The `--format` option of the commands that print a report. */
export function formatOption(): Option {
  return new Option("--format <format>", "how to report")
    .choices(Object.keys(reporters))
    .default("pretty");
}
