import { type Command, Option } from "commander";
import type { CommentsFlags } from "../actions/comments.ts";

/** Adds `plandiff comments`. */
export function addComments(program: Command): void {
  program
    .command("comments")
    .description("print a review's verdict and open threads, answer a thread, or merge reviews")
    .argument("<plan>", "the plan, or the review file of a change")
    .addOption(
      new Option("--format <format>", "how to print them")
        .choices(["markdown", "json"])
        .default("markdown"),
    )
    .option("--reply <id>", "the thread to answer")
    .option("--text <text>", "with --reply, the answer")
    .option("--resolve", "with --reply, also resolve the thread")
    .addOption(
      new Option(
        "--merge [file]",
        "add another review file to this review; with no file, join the two sides of a git conflict in it",
      ).conflicts(["reply", "format"]),
    )
    .addHelpText(
      "after",
      `
Examples:
  plandiff comments plans/retries.mdx
  plandiff comments plans/retries.mdx --reply 3f9a1c07 --text "Now five." --resolve
  plandiff comments plans/retries.mdx --merge ~/Downloads/retries.review-by-ana.json`,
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
