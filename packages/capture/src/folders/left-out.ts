import { realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { matchesPatterns } from "@plandiff/core";
import { fromBytes } from "../from-bytes.ts";
import type { NoteCode } from "./notes.ts";

/** The paths that are left out of both folders whatever is there, each with the words for why. */
export async function reservedPaths(
  roots: readonly string[],
  omit: readonly string[],
): Promise<Map<string, [NoteCode, string]>> {
  const reserved = new Map<string, [NoteCode, string]>();
  const reserve = (file: string, code: NoteCode, why: string): void => {
    for (const root of roots) {
      const steps = relative(root, file).split(sep);
      if (steps[0] === ".." || isAbsolute(steps.join(sep))) continue;
      reserved.set(Buffer.from(steps.join("/")).toString("latin1"), [code, `is left out: ${why}`]);
    }
  };
  for (const file of omit) {
    // The file need not exist yet, and may be named through a link.
    const folder = await realpath(dirname(file)).catch(() => dirname(file));
    for (const name of [join(folder, basename(file)), await realpath(file).catch(() => file)]) {
      reserve(name, "own-output", "it is this command's output");
    }
  }
  for (const root of roots) reserve(root, "nested-folder", "it is one of the two folders");
  return reserved;
}

/**
 * Makes tests of paths against lines of a `.gitignore`. A test remembers each path that it is
 * given, so each folder gets one of its own.
 */
export function ignoreTests(
  patterns: readonly string[],
): () => (path: string, isFolder: boolean) => boolean {
  if (patterns.length === 0) return () => () => false;
  return () => {
    const matches = matchesPatterns(patterns);
    return (path, isFolder) => matches(fromBytes(path) + (isFolder ? "/" : ""));
  };
}
