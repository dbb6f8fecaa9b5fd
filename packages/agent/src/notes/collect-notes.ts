import type { ChangeNotes, Snapshot } from "@plandiff/core";
import { UsageError } from "@plandiff/system";
import { type NoteOptions, openNotes } from "./live-notes.ts";
import type { NotesStatus } from "./note-generator.ts";

/** Gets the notes on a single snapshot. Throws a `UsageError` if the summaries file is unusable. */
export async function collectNotes(
  snapshot: Snapshot,
  options: Omit<NoteOptions, "onChange"> & { onProgress(progress: NotesStatus["progress"]): void },
): Promise<{ notes: ChangeNotes; errors: string[]; warnings: string[] }> {
  const onChange = (): void => options.onProgress(live.status().progress);
  const live = await openNotes({ ...options, onChange });
  // A live review waits for a missing summaries file to appear, but a single run cannot.
  const [missingFile] = live.status().errors;
  if (missingFile) throw new UsageError(missingFile);
  live.update(snapshot);
  await live.settled();
  const warnings = live.warnings();
  const errors = live.status().errors.filter((error) => !warnings.includes(error));
  return { notes: live.current(), errors, warnings };
}
