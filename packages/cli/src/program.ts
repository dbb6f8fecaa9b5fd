import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { addBuild } from "./commands/build.ts";
import { addCapture } from "./commands/capture.ts";
import { addCheck } from "./commands/check.ts";
import { addComments } from "./commands/comments.ts";
import { addDraft } from "./commands/draft.ts";
import { addExplain } from "./commands/explain.ts";
import { addGate } from "./commands/gate.ts";
import { addHook } from "./commands/hook.ts";
import { addInit } from "./commands/init.ts";
import { addLsp } from "./commands/lsp.ts";
import { addPatch } from "./commands/patch.ts";
import { addRebase } from "./commands/rebase.ts";
import { addReview } from "./commands/review.ts";
import { addSend } from "./commands/send.ts";
import { addVerify } from "./commands/verify.ts";
import { exitCodes, UsageError } from "./exit.ts";
import type { ServerControl } from "./server-control.ts";
import { printable, printError } from "./terminal.ts";

const manifest: { version: string; description: string } = createRequire(import.meta.url)(
  "plandiff/package.json",
);

function createProgram(control: ServerControl): Command {
  const program = new Command("plandiff")
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride()
    .showHelpAfterError("Run with --help for usage.")
    .configureOutput({
      outputError: (text, write) => write(text.split("\n").map(printable).join("\n")),
    })
    .addHelpText(
      "after",
      `
Examples:
  plandiff check plans/
  plandiff explain hunk-count
  plandiff build plans/retries.mdx
  plandiff verify --expect pending plans/retries.mdx
  plandiff patch plans/retries.mdx | git apply
  plandiff draft --base main -o plans/retries.mdx
  plandiff review plans/retries.mdx
  plandiff send --to whatsapp -- npm run format

Exit codes:
  0  success
  1  problems in the input, or a capture or delivery that failed
  2  wrong usage, a path that cannot be read, or no file matched`,
    );

  program.commandsGroup("Write a plan:");
  addDraft(program);
  addCheck(program);
  addLsp(program);

  program.commandsGroup("Read and review:");
  addBuild(program);
  addReview(program, control);
  addComments(program);

  program.commandsGroup("Match a plan to the code:");
  addVerify(program);
  addPatch(program);
  addRebase(program);
  addGate(program);

  program.commandsGroup("Record and share a change:");
  addCapture(program);
  addSend(program);

  program.commandsGroup("Set up and get help:");
  addInit(program);
  addHook(program, control);
  addExplain(program);
  program.helpCommand("help [command]", "show the options of a command");

  return program;
}

/**
 * Runs the command that the arguments name, and sets the exit code. It never calls `process.exit`,
 * which would not wait for piped output to drain.
 */
export async function runProgram(args: string[], control: ServerControl = {}): Promise<void> {
  // Set `process.exitCode` and never call `process.exit`, which can cut piped output short.
  try {
    await createProgram(control).parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? exitCodes.fine : exitCodes.usage;
    } else if (error instanceof UsageError) {
      printError(error.message);
      process.exitCode = exitCodes.usage;
    } else if (
      error instanceof Error &&
      /^Cannot find package 'react(?:-dom)?'/.test(error.message)
    ) {
      // Yarn installs no peer dependencies.
      printError(
        "this command needs the packages react and react-dom. Install them beside plandiff.",
      );
      process.exitCode = exitCodes.usage;
    } else {
      throw error;
    }
  }
}
