import type { Context, Diagnostic } from "../change.ts";
import { fromBytes } from "../from-bytes.ts";

const severities = {
  ignored: "info",
  "git-folder": "info",
  "own-output": "info",
  "nested-folder": "warning",
  "special-file": "warning",
  "empty-folder": "warning",
  permissions: "warning",
  "name-encoding": "warning",
  "reserved-name": "warning",
  "large-text": "warning",
  "repeated-file": "warning",
  "binary-omitted": "warning",
  "outside-path": "warning",
} as const satisfies Record<string, Diagnostic["severity"]>;

/** The kinds of thing that a comparison of folders leaves out, or that keep a patch from applying. */
export type NoteCode = keyof typeof severities;

/** Says something of a path. `predicate` is the rest of a sentence that starts with the path. */
export type Note = (code: NoteCode, path: string, predicate: string) => void;

const maxPerCode = 100;

/** Passes on the first notes of each kind. `finish` says how many more there were. */
export function boundedNotes(context: Context): { note: Note; finish(): void } {
  const counts = new Map<NoteCode, number>();
  return {
    note(code, bytes, predicate) {
      const count = (counts.get(code) ?? 0) + 1;
      counts.set(code, count);
      if (count > maxPerCode) return;
      const path = fromBytes(bytes);
      context.note({ severity: severities[code], code, message: `${path} ${predicate}`, path });
    },
    finish() {
      for (const [code, count] of counts) {
        if (count <= maxPerCode) continue;
        const message = `${count} paths have the diagnostic ${code}; the first ${maxPerCode} are listed`;
        context.note({ severity: severities[code], code, message });
      }
    },
  };
}
