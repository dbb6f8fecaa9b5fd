import { fromByteString } from "@plandiff/repo";
import type { CaptureContext, Diagnostic } from "./change.ts";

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

/** The reasons for which a path is left out, or may keep a patch from applying. */
export type PathCode = keyof typeof severities;

/** Reports on a path, given as a byte string. `text` completes a sentence that starts with it. */
export type ReportPath = (code: PathCode, path: string, text: string) => void;

const maxPerCode = 100;

/** Reports the first diagnostics of each code. `finish` reports how many there were in all. */
export function createPathReporter(context: CaptureContext): {
  report: ReportPath;
  finish(): void;
} {
  const counts = new Map<PathCode, number>();
  return {
    report(code, bytes, text) {
      const count = (counts.get(code) ?? 0) + 1;
      counts.set(code, count);
      if (count > maxPerCode) return;
      const path = fromByteString(bytes);
      context.report({ severity: severities[code], code, message: `${path} ${text}`, path });
    },
    finish() {
      for (const [code, count] of counts) {
        if (count <= maxPerCode) continue;
        const message = `${count} paths have the diagnostic ${code}; the first ${maxPerCode} are listed`;
        context.report({ severity: severities[code], code, message });
      }
    },
  };
}
