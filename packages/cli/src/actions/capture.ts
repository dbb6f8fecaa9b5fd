import { type CaptureResult, capture, captureBundle, captureWorkspaces } from "@plandiff/capture";
import { exitCodes, UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { interruptibly } from "../interrupt.ts";
import { printDiagnostics } from "../targets/diagnostics.ts";
import { givenTargetFlags, type TargetOptions } from "../targets/options.ts";
import { redirectedFiles } from "../targets/own-output.ts";
import { readTarget } from "../targets/read-target.ts";
import { printable, printableJson } from "../terminal.ts";

/** The options of `plandiff capture`. */
export interface CaptureOptions extends TargetOptions {
  out?: string;
  files?: true;
  slug?: string;
  source?: string;
  mount?: string;
  meta?: string[];
  workspaces?: string;
}

const provenanceFlags = ["slug", "source", "mount", "meta"] as const;

/** Captures a target, or a list of workspaces, and gives the exit code. */
export async function runCapture(options: CaptureOptions): Promise<number> {
  const { out, workspaces } = options;
  let results: CaptureResult[];
  if (out === undefined) results = [await printSnapshot(options)];
  else if (workspaces === undefined) results = [await writeBundle(out, options)];
  else results = await writeBundles(out, workspaces, options);
  return results.some(({ status }) => status === "failed") ? exitCodes.problems : exitCodes.fine;
}

async function printSnapshot(options: CaptureOptions): Promise<CaptureResult> {
  const stray = given(options, ["workspaces", "files", ...provenanceFlags])[0];
  if (stray) throw new UsageError(`${stray} needs --out`);
  const target = await readTarget(options);
  const result = await interruptibly((signal) =>
    capture(target, { omit: redirectedFiles(), signal }),
  );
  printDiagnostics(result.diagnostics);
  if (result.status !== "failed") process.stdout.write(printableJson(result.snapshot));
  return result;
}

async function writeBundle(out: string, options: CaptureOptions): Promise<CaptureResult> {
  const { files, slug, source: sourcePath, mount: mountPath, meta = [] } = options;
  const workspace = { slug, sourcePath, mountPath, metadata: Object.fromEntries(meta.map(toPair)) };
  const target = await readTarget(options);
  const result = await interruptibly((signal) =>
    captureBundle(target, { out, files, workspace, omit: redirectedFiles(), signal }),
  );
  printDiagnostics(result.diagnostics);
  announce(displayPath(out), result);
  return result;
}

async function writeBundles(
  out: string,
  list: string,
  options: CaptureOptions,
): Promise<CaptureResult[]> {
  const [stray] = [...givenTargetFlags(options), ...given(options, provenanceFlags)];
  if (stray) throw new UsageError(`${stray} does not go with --workspaces: put it in the list`);
  const { readWorkspaceList } = await import("../targets/workspace-list.ts");
  const workspaces = await readWorkspaceList(list);
  const results = await interruptibly((signal) =>
    captureWorkspaces(workspaces, { out, files: options.files, omit: redirectedFiles(), signal }),
  );
  for (const result of results) {
    printDiagnostics(result.diagnostics, result.slug);
    announce(`${displayPath(out)}/${result.slug}`, result);
  }
  return results;
}

function given(options: CaptureOptions, names: readonly (keyof CaptureOptions)[]): string[] {
  return names.filter((name) => options[name] !== undefined).map((name) => `--${name}`);
}

function toPair(text: string): [string, string] {
  const at = text.indexOf("=");
  if (at < 1) throw new UsageError(`--meta takes KEY=VALUE, not "${text}"`);
  return [text.slice(0, at), text.slice(at + 1)];
}

function announce(bundle: string, result: CaptureResult): void {
  const outcome = result.status === "changed" ? result.snapshot.summary.text : result.status;
  process.stdout.write(`${printable(`Wrote ${bundle}: ${outcome}`)}\n`);
}
