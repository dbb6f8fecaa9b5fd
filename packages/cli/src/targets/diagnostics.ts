import type { Diagnostic } from "@plandiff/capture";
import { printError, printWarning } from "../terminal.ts";

/** Prints a capture's errors and warnings on standard error, each after `label` if there is one. */
export function printDiagnostics(diagnostics: readonly Diagnostic[], label?: string): void {
  for (const { severity, message } of diagnostics) {
    const text = label === undefined ? message : `${label}: ${message}`;
    if (severity === "error") printError(text);
    else if (severity === "warning") printWarning(text);
  }
}
