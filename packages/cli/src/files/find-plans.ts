import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { reviewFileOf } from "@plandiff/core";
import { hasFileHeader, isMarkdownPath, isMarkdownPlan, maxPlanBytes } from "@plandiff/plan";
import { decodeText } from "@plandiff/system";
import { globSync, isDynamicPattern } from "tinyglobby";
import { asUsageError } from "../exit.ts";
import { printWarning } from "../terminal.ts";
import { displayPath, standardStream } from "./display-path.ts";
import { enterFolder, type GitIgnores, gitIgnoresAt, isIgnored } from "./git-ignores.ts";
import { readBytes } from "./read-text.ts";

/** The files that some arguments name, and a message for each argument or folder that failed. */
export interface FoundPlans {
  paths: string[];
  failures: string[];
}

const planName = /\.mdx?$/i;
const skippedFolders: string[] = ["node_modules", ".git"];

/** Expands files, folders, globs and `-` to a list without repeats. No argument means this folder. */
export async function findPlans(
  args: readonly string[],
  { allowEmptyFolders = false, sort = (found: string[]): string[] => found } = {},
): Promise<FoundPlans> {
  const paths = new Map<string, string>();
  const failures: string[] = [];
  for (const argument of new Set(args.length > 0 ? args : ["."])) {
    for (const path of sort(await expand(argument, failures, allowEmptyFolders))) {
      paths.set(path === standardStream ? path : resolve(path), path);
    }
  }
  return { paths: [...paths.values()], failures };
}

async function expand(
  argument: string,
  failures: string[],
  allowEmptyFolders: boolean,
): Promise<string[]> {
  if (argument === standardStream) return [argument];
  // A name that exists is never a pattern, so that `[slug].mdx` means itself.
  const stats = statIfPresent(argument);
  if (stats?.isDirectory()) {
    const paths = await onlyPlans(walk(argument, gitIgnoresAt(resolve(argument)), failures).sort());
    if (paths.length === 0 && !allowEmptyFolders) {
      const place = displayPath(argument) === "." ? "this folder" : displayPath(argument);
      failures.push(
        `no .mdx file found in ${place} (files that git ignores are left out), and no .md with a list of files or \`file=\` on a diff fence`,
      );
    }
    return paths;
  }
  // A missing file is kept, so that reading it reports the error.
  if (stats || !isDynamicPattern(argument)) return [argument];
  const matches = match(argument).sort();
  // `docs/**` means the plans there, and not the pictures beside them.
  const paths = argument.endsWith("*") ? await onlyPlans(matches) : matches;
  if (paths.length === 0) failures.push(`no file matches ${argument}`);
  return paths;
}

function match(pattern: string): string[] {
  const skipped = skippedFolders.filter((name) => !pattern.split("/").includes(name));
  return (
    globSync(pattern, {
      dot: true,
      expandDirectories: false,
      absolute: isAbsolute(pattern),
      ignore: skipped.map((name) => `**/${name}/**`),
    })
      // The `ignore` option saves time, but has no effect above the working directory.
      .filter(
        (path) =>
          !displayPath(path)
            .split("/")
            .some((name) => skipped.includes(name)),
      )
  );
}

/** Keeps each `.mdx`, and each `.md` that says that it is a plan or has been reviewed as one. */
async function onlyPlans(paths: readonly string[]): Promise<string[]> {
  const plans: string[] = [];
  for (const path of paths.filter((each) => planName.test(each))) {
    const mustSay = isMarkdownPath(path) && !statIfPresent(reviewFileOf(path));
    // A file that cannot be read is kept, so that reading it reports the error.
    if (!mustSay || (await holdsPlan(path).catch(() => true))) plans.push(path);
  }
  return plans;
}

async function holdsPlan(path: string): Promise<boolean> {
  const bytes = await readBytes(path, maxPlanBytes);
  if (!bytes) return true;
  const decoded = decodeText(bytes);
  const text = "text" in decoded ? decoded.text : bytes.toString("latin1");
  if (await isMarkdownPlan(text)) return true;
  if (hasFileHeader(text)) {
    printWarning(
      `skipped ${displayPath(path)}, since none of its diffs has \`file=\`. If it is a plan, name it.`,
    );
  }
  return false;
}

function walk(folder: string, ignores: GitIgnores, failures: string[]): string[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    failures.push(asUsageError(error, `read ${displayPath(folder)}`).message);
    return [];
  }
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      if (skippedFolders.includes(entry.name) || isIgnored(ignores, resolve(path), true)) return [];
      return walk(path, enterFolder(ignores, resolve(path)), failures);
    }
    if (!planName.test(entry.name) || isIgnored(ignores, resolve(path), false)) return [];
    // A link counts only if it leads to a file. Editors leave dangling links as lock files.
    return entry.isFile() || statIfPresent(path)?.isFile() ? [path] : [];
  });
}

/** What is at a path, if anything that can be reached. */
export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
