import type { ChangeNotes, Snapshot } from "@plandiff/core";
import type { NotesStatus } from "../protocol.ts";
import { ReviewError } from "../review-error.ts";
import { type NoteOptions, openNotes } from "./note-keeper.ts";

/** The notes of one snapshot, with what failed and what was left out on the way. */
export interface CollectedNotes {
  notes: ChangeNotes;
  errors: string[];
  warnings: string[];
}

/** Gets the notes of a change that is not followed. Throws a `ReviewError` if it cannot start. */
export async function collectNotes(
  snapshot: Snapshot,
  options: Omit<NoteOptions, "onChange"> & { onProgress(progress: NotesStatus["progress"]): void },
): Promise<CollectedNotes> {
  const onChange = (): void => options.onProgress(keeper.status().progress);
  const keeper = await openNotes({ ...options, onChange });
  // A live review would wait for a notes file that is not there yet.
  const [missingFile] = keeper.status().errors;
  if (missingFile) throw new ReviewError(missingFile);
  keeper.update(snapshot);
  await keeper.settled();
  const warnings = keeper.warnings();
  const errors = keeper.status().errors.filter((error) => !warnings.includes(error));
  return { notes: keeper.current(), errors, warnings };
}
