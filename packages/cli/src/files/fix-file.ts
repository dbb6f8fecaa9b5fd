import { access, constants, readFile, stat } from "node:fs/promises";
import { type DecodedText, encodeText, writeAtomically } from "@plandiff/system";
import { asUsageError, UsageError } from "../exit.ts";
import { interruptibly } from "../interrupt.ts";
import { displayPath, standardStream } from "./display-path.ts";

/**
 * Writes a repaired text back to where `input` was read from, in its encoding, if it changed.
 * Standard input goes to standard output, changed or not. Throws, with the file left as it is, if
 * it cannot be written or is no longer what was read.
 */
export async function saveFixed(path: string, input: DecodedText, text: string): Promise<void> {
  const repaired = { ...input, text };
  if (path === standardStream) process.stdout.write(encodeText(repaired));
  else if (text !== input.text) await replace(path, encodeText(input), encodeText(repaired));
}

/** Where a report goes: to standard error when the repaired text takes standard output. */
export function reportStream(
  paths: readonly string[],
  fix: boolean | undefined,
): NodeJS.WriteStream {
  return fix && paths.includes(standardStream) ? process.stderr : process.stdout;
}

async function replace(path: string, before: Buffer, after: Buffer): Promise<void> {
  const action = `fix ${displayPath(path)}`;
  try {
    if (!(await stat(path)).isFile()) {
      throw new UsageError(`cannot ${action}: it is not a regular file. Pipe it to \`--fix -\`.`);
    }
    // A rename would replace a read-only file too.
    await access(path, constants.W_OK);
    const beforeRename = async (): Promise<void> => {
      if (before.equals(await readFile(path))) return;
      throw new UsageError(`cannot ${action}: it changed while it was being checked. Try again.`);
    };
    // Ctrl-C waits for the write, so that no temporary file is left behind.
    await interruptibly(() => writeAtomically(path, after, { beforeRename }));
  } catch (error) {
    throw asUsageError(error, action);
  }
}
