import { type AgentSetup, collectNotes } from "@plandiff/agent";
import { type ChangeNotes, plural, type Snapshot } from "@plandiff/core";
import { interruptibly } from "../interrupt.ts";
import { printError, printWarning } from "../terminal.ts";

/** Gets the notes for a draft, and reports progress and errors on standard error. */
export async function draftNotes(
  snapshot: Snapshot,
  setup: AgentSetup,
): Promise<{ notes: ChangeNotes; errors: string[] }> {
  let shown = "";
  const onProgress = (progress?: { done: number; total: number }): void => {
    const line = progress ? progressLine(progress) : "";
    if (line === shown || !process.stderr.isTTY) return;
    process.stderr.write(`\r${" ".repeat(shown.length)}\r${line}`);
    shown = line;
  };
  const { notes, errors, warnings } = await interruptibly((signal) =>
    collectNotes(snapshot, { ...setup, signal, onProgress }),
  );
  for (const warning of warnings) printWarning(warning);
  for (const error of errors) printError(error);
  return { notes, errors };
}

function progressLine({ done, total }: { done: number; total: number }): string {
  return done < total
    ? `Writing notes: ${done} of ${plural(total, "file")}`
    : "Writing the summary";
}
