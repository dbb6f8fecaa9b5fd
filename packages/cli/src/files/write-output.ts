import { type BigIntStats, fstatSync } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { sep } from "node:path";
import { writeAtomically } from "@plandiff/system";
import { asUsageError, UsageError } from "../exit.ts";
import { interruptibly } from "../interrupt.ts";
import { displayPath, standardStream } from "./display-path.ts";

/** The files that an output must not replace. */
export interface Keep {
  /** The file that the command has read. */
  input?: string;
  /** Protects every existing file, as when `--force` is not given. */
  existing?: boolean;
}

/** Throws a `UsageError` if a file may not be written at this path. */
export async function checkOutput(path: string, { input, existing: keep }: Keep): Promise<void> {
  const action = `write ${displayPath(path)}`;
  const existing = await statIfPresent(path);
  if (existing?.isDirectory() || path.endsWith("/") || path.endsWith(sep)) {
    throw new UsageError(`cannot ${action}: it is a folder. Give -o the name of a file.`);
  }
  if (existing?.isFile() && input !== undefined && (await isSameFile(existing, input))) {
    throw new UsageError(`cannot ${action}: it is the plan itself. Give -o another name.`);
  }
  if (existing?.isFile() && keep) {
    throw new UsageError(`cannot ${action}: it exists. Give -o another name, or add --force.`);
  }
}

/** Writes a file atomically, making its folder if need be. */
export async function writeOutput(path: string, text: string, keep: Keep): Promise<void> {
  await checkOutput(path, keep);
  try {
    if ((await statIfPresent(path))?.isFile() === false) {
      // Renaming over a device or a pipe, such as /dev/null, would replace it.
      await writeFile(path, text);
    } else {
      const beforeRename = (): Promise<void> => checkOutput(path, keep);
      // Ctrl-C waits for the write, so that no temporary file is left behind.
      await interruptibly(() => writeAtomically(path, text, { beforeRename }));
    }
  } catch (error) {
    throw asUsageError(error, `write ${displayPath(path)}`);
  }
}

async function isSameFile(file: BigIntStats, input: string): Promise<boolean> {
  const other =
    input === standardStream ? fstatSync(0, { bigint: true }) : await statIfPresent(input);
  return other?.dev === file.dev && other.ino === file.ino;
}

function statIfPresent(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}
