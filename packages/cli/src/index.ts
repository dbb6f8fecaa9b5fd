#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { addBuild } from "./commands/build.ts";
import { addCapture } from "./commands/capture.ts";
import { addCheck } from "./commands/check.ts";
import { addDraft } from "./commands/draft.ts";
import { addPatch } from "./commands/patch.ts";
import { addReview } from "./commands/review.ts";
import { addSend } from "./commands/send.ts";
import { addVerify } from "./commands/verify.ts";
import { exitCodes, UsageError } from "./exit.ts";
import { printable, printError, watchOutput } from "./terminal.ts";

const manifest: { version: string; description: string } = createRequire(import.meta.url)(
  "plandiff/package.json",
);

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
  plandiff build plans/retries.mdx
  plandiff verify --expect pending plans/retries.mdx
  plandiff patch plans/retries.mdx | git apply
  plandiff draft --base main -o plans/retries.mdx
  plandiff review plans/retries.mdx
  plandiff send --to whatsapp -- npm run format

Exit codes:
  0  fine
  1  problems in the input, or a capture or delivery that failed
  2  wrong usage, a path that cannot be read, or no file matched`,
  );

addBuild(program);
addCheck(program);
addVerify(program);
addPatch(program);
addCapture(program);
addDraft(program);
addReview(program);
addSend(program);
watchOutput();

// Setting the exit code, where `process.exit` would not wait, lets piped output drain.
try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? exitCodes.fine : exitCodes.usage;
  } else if (error instanceof UsageError) {
    printError(error.message);
    process.exitCode = exitCodes.usage;
  } else {
    throw error;
  }
}
