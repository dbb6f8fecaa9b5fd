import { BusyError, deliver, exclusively, formatMessages, runAndCollect } from "@plandiff/message";
import { exitCodes } from "../exit.ts";
import { interruptibly } from "../interrupt.ts";
import { redirectedFiles } from "../targets/own-output.ts";
import { printError } from "../terminal.ts";
import { printProblems, printResult } from "./send-report.ts";
import { readSettings, type SendOptions, type SendSettings } from "./send-settings.ts";

/** Runs a command, sends what it said and changed, and gives the exit code. */
export async function send(command: string[] | undefined, options: SendOptions): Promise<number> {
  const settings = await readSettings(command, options);
  try {
    return await interruptibly((signal) =>
      exclusively(options.repo ?? ".", () => runAndSend(settings, options, signal)),
    );
  } catch (error) {
    if (!(error instanceof BusyError)) throw error;
    printError(error.message);
    return exitCodes.problems;
  }
}

async function runAndSend(
  { limit, channel, ...settings }: SendSettings,
  { json, exclude }: SendOptions,
  signal: AbortSignal,
): Promise<number> {
  let gap = "";
  const echo = (text: string): void => {
    process.stderr.write(text);
    gap = text.endsWith("\n") ? "\n" : "\n\n";
  };
  const run = await runAndCollect({
    ...settings.run,
    inheritInput: true,
    onOutput: process.stderr.isTTY ? echo : undefined,
    omit: redirectedFiles(),
    signal,
  });
  process.stderr.write(gap);
  printProblems(run);
  const hasFailed = run.diagnostics.some(({ severity }) => severity === "error");
  // Without a command there is no output to send, and the error does not belong in the chat.
  if (hasFailed && !settings.run.command) return exitCodes.problems;

  const messages = formatMessages({ text: run.text, change: run.change, limit, exclude });
  const delivery = channel && (await deliver(messages, channel, { signal }));
  printResult({ run, messages, delivery }, { json, exclude });
  return run.exitCode || (hasFailed || delivery?.failure ? exitCodes.problems : exitCodes.fine);
}
