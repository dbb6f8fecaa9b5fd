import { plural } from "@plandiff/core";
import { type Delivery, type Run, shownPatches } from "@plandiff/message";
import { printDiagnostics } from "../targets/diagnostics.ts";
import { printableJson, printError, printWarning } from "../terminal.ts";
import type { SendOptions } from "./send-settings.ts";

/** The result of `send`. There is no delivery if the messages are only printed. */
interface Result {
  run: Run;
  messages: string[];
  delivery?: Delivery;
}

const limitWarnings = {
  "too-large": "the diff is too large to send. Raise --max-diff-bytes, or --exclude some files.",
  "too-slow": "the diff was too slow to collect. Raise --diff-timeout.",
};

/** Tells the user on standard error what went wrong with the command or the collection. */
export function printProblems({ ending, text, change, diagnostics }: Run): void {
  if (ending === "not-started") printError(text);
  printDiagnostics(diagnostics);
  if (change && "skipped" in change && change.skipped !== "failed") {
    printWarning(limitWarnings[change.skipped]);
  }
}

/** Prints the result, and with it every message that no service has accepted. */
export function printResult(
  result: Result,
  { json, exclude }: Pick<SendOptions, "json" | "exclude">,
): void {
  const { messages, delivery } = result;
  if (delivery?.failure) printError(delivery.failure.message);
  if (messages.length === 0) printWarning("nothing to send: there is no output and no change");
  const unsent = delivery?.unsent ?? messages;
  if (json) process.stdout.write(printableJson(toJson(result, exclude)));
  else if (unsent.length > 0) process.stdout.write(`${unsent.join("\n\n")}\n`);
  else if (messages.length > 0) {
    process.stdout.write(`The service accepted ${plural(messages.length, "message")}.\n`);
  }
}

function toJson({ run, messages, delivery }: Result, exclude?: string[]): object {
  const { text, change, exitCode, durationMs } = run;
  return {
    schemaVersion: 1,
    text,
    diffs: change && "files" in change ? shownPatches(change.files, exclude).join("") : undefined,
    diffSummary: change?.summary?.text,
    diffSkipped: change && "skipped" in change ? change.skipped : undefined,
    exitCode,
    durationMs,
    messages,
    ...delivery,
  };
}
