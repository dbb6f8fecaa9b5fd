import { type Command, Option } from "commander";
import type { SendOptions } from "../actions/send-settings.ts";
import { parseCount, parseSeconds } from "../option-values.ts";
import { addTargetOptions, collect } from "../targets/options.ts";

/** Adds `plandiff send`. */
export function addSend(program: Command): void {
  const command = program
    .command("send")
    .description("run a command, then send its output and the change to a chat")
    .usage("[options] [-- command...]")
    .argument("[command...]", "a program and its arguments, run without a shell")
    .addOption(
      new Option("--to <channel>", "where to send")
        .choices(["whatsapp", "twilio", "stdout"])
        .makeOptionMandatory(),
    )
    .option(
      "--limit <length>",
      "the most characters in a message (default: the channel's)",
      parseCount,
    )
    .option("--dry-run", "print the messages in place of sending them")
    .option("--json", "print the text, the diff and the messages as JSON")
    .option("--timeout <seconds>", "end the command after this long", parseSeconds)
    .option("--since-start", "show only what the command changed, its commits included")
    .option("--exclude <pattern>", "only name what matches, as in .gitignore (repeatable)", collect)
    .option(
      "--diff-timeout <seconds>",
      "give up on the diff after this long (default: 2, or 60 with --branch or --pr)",
      parseSeconds,
    )
    .option("--max-diff-bytes <bytes>", "give up on a larger diff (default: 524288)", parseCount);
  addTargetOptions(command)
    .addHelpText(
      "after",
      `
Examples:
  plandiff send --to whatsapp --since-start -- claude -p "Fix the flaky test"
  plandiff send --to twilio --base main --dry-run
  plandiff send --to stdout --limit 2000 --json -- npm run format`,
    )
    .action(async (words: string[], options: SendOptions) => {
      const { send } = await import("../actions/send.ts");
      process.exitCode = await send(words.length > 0 ? words : undefined, options);
    });
}
