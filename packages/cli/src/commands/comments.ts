import { type Command, Option } from "commander";
import type { CommentsFlags } from "../actions/comments.ts";

/** Adds `plandiff comments`. */
export function addComments(program: Command): void {
  program
    .command("comments")
    .description("print a review's verdict and open threads, or answer a thread")
    .argument("<plan>", "the plan, or the review file of a change")
    .addOption(
      new Option("--format <format>", "how to print them")
        .choices(["markdown", "json"])
        .default("markdown"),
    )
    .option("--reply <id>", "the thread to answer")
    .option("--text <text>", "with --reply, the answer")
    .option("--resolve", "with --reply, also resolve the thread")
    .addHelpText(
      "after",
      `
Examples:
  plandiff comments plans/retries.mdx
  plandiff comments plans/retries.mdx --reply 3f9a1c07 --text "Now five." --resolve`,
    )
    .action(async (plan: string, options: CommentsFlags, command: Command) => {
      if (options.reply === undefined && (options.text !== undefined || options.resolve)) {
        command.error("error: options '--text' and '--resolve' need '--reply <id>'");
      }
      if (options.reply !== undefined && options.text === undefined) {
        command.error("error: option '--reply <id>' needs '--text <text>'");
      }
      const { comments } = await import("../actions/comments.ts");
      process.exitCode = await comments(plan, options);
    });
}
