import { type Command, InvalidArgumentError } from "commander";
import type { ReviewOptions } from "../actions/review.ts";
import { addAgentOptions } from "../agent/options.ts";
import type { ServerControl } from "../server-control.ts";
import { addTargetOptions } from "../targets/options.ts";

/** Adds `plandiff review`. */
export function addReview(program: Command, control: ServerControl): void {
  const command = program
    .command("review")
    .description("serve a live page that follows a plan or a change")
    .argument("[plan]", "a plan to follow; with --base, the work is shown beside it")
    .option(
      "--port <number>",
      "the port on 127.0.0.1 (default: the same each time, if it is free)",
      parsePort,
    )
    .option("--no-open", "do not open a browser")
    .option(
      "--wait",
      "repair a plan's errors first, end at the verdict and print it; exit with 0 if approved, 1 if not, 2 if there is none",
    )
    .option(
      "--comments <file>",
      "keep the change's comments in this file (default: in your data folder)",
    )
    .option("--output <file>", "keep the change's snapshot in this file");
  addAgentOptions(addTargetOptions(command))
    .addHelpText(
      "after",
      `
Examples:
  plandiff review plans/retries.mdx
  plandiff review --wait plans/retries.mdx
  plandiff review plans/retries.mdx --base main
  plandiff review --base main
  plandiff review --pr 42 --agent claude --exclude "*.lock"`,
    )
    .action(async (plan: string | undefined, options: ReviewOptions) => {
      // React reads this as it loads, and its development build is several times slower.
      process.env.NODE_ENV ||= "production";
      const { review } = await import("../actions/review.ts");
      process.exitCode = await review(plan, options, control);
    });
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 65535.");
}
