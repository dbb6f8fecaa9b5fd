import { type ChangeNotes, plural, type Snapshot } from "@plandiff/core";
import { collectNotes, ReviewError } from "@plandiff/review";
import type { AgentChoice } from "../agent/read-agent.ts";
import { UsageError } from "../exit.ts";
import { interruptibly } from "../interrupt.ts";
import { printError, printWarning } from "../terminal.ts";

/** Gets the notes for a draft, and says on standard error how that goes. */
export async function draftNotes(
  snapshot: Snapshot,
  source: Omit<AgentChoice, "own"> & { summaries?: string },
): Promise<{ notes: ChangeNotes; errors: string[] }> {
  let shown = "";
  const onProgress = (progress?: { done: number; total: number }): void => {
    const line = progress ? progressLine(progress) : "";
    if (line === shown || !process.stderr.isTTY) return;
    process.stderr.write(`\r${" ".repeat(shown.length)}\r${line}`);
    shown = line;
  };
  try {
    const { notes, errors, warnings } = await interruptibly((signal) =>
      collectNotes(snapshot, { ...source, signal, onProgress }),
    );
    for (const warning of warnings) printWarning(warning);
    for (const error of errors) printError(error);
    return { notes, errors };
  } catch (error) {
    throw error instanceof ReviewError ? new UsageError(error.message) : error;
  }
}

function progressLine({ done, total }: { done: number; total: number }): string {
  return done < total
    ? `Writing notes: ${done} of ${plural(total, "file")}`
    : "Writing the summary";
}
