import { realpathSync } from "node:fs";
import { dirname, join, posix, relative, resolve, sep } from "node:path";
import { UsageError } from "../exit.ts";
import { displayPath } from "./display-path.ts";
import { statIfPresent } from "./find-plans.ts";

/** The name of the page that lists the plans in an output folder. */
export const indexName = "index.html";

/**
 * Gives each plan a path in `outDir`, with `/`. It is the plan's path from the nearest folder that
 * holds all the arguments, with the new extension. Where names would clash, as for `a.md` and
 * `a.mdx` or for `index.mdx`, the old extension stays too. Throws if a result would replace a plan.
 */
export function outputNames(
  args: readonly string[],
  plans: readonly string[],
  outDir: string,
  extension: string,
): Map<string, string> {
  const folders = args.filter((argument) => statIfPresent(argument)?.isDirectory());
  const root = commonFolder([...folders, ...plans.map(dirname)].map((path) => resolve(path)));
  const sources = plans.map((plan) => {
    const path = relative(root, plan).replaceAll(sep, "/");
    return {
      plan,
      path,
      usual: path.slice(0, path.length - posix.extname(path).length) + extension,
    };
  });

  // The index and the subfolders need their names too.
  const subfolders = sources.flatMap(({ path }) =>
    Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)),
  );
  const claims = new Map<string, number>();
  const claim = (name: string): void =>
    void claims.set(key(name), (claims.get(key(name)) ?? 0) + 1);
  [indexName, ...subfolders, ...sources.map(({ usual }) => usual)].forEach(claim);

  const names = new Map<string, string>();
  for (const { plan, path, usual } of sources) {
    let name = usual;
    if (claims.get(key(usual)) !== 1) {
      name = path + extension;
      for (let count = 2; claims.has(key(name)); count++) name = `${path}-${count}${extension}`;
      claim(name);
    }
    names.set(plan, name);
  }
  refuseToReplace(
    plans,
    [indexName, ...names.values()].map((name) => join(outDir, name)),
  );
  return names;
}

/** macOS and Windows take names that differ only in case or in Unicode form for the same. */
function key(name: string): string {
  return name.normalize().toLowerCase();
}

function commonFolder([first = ".", ...others]: readonly string[]): string {
  let folder = first;
  for (const other of others) {
    while (relative(folder, other).split(sep)[0] === "..") folder = dirname(folder);
  }
  return folder;
}

function refuseToReplace(plans: readonly string[], targets: readonly string[]): void {
  const realPath = (path: string): string[] =>
    statIfPresent(path) ? [realpathSync.native(path)] : [];
  const planFiles = new Set(plans.flatMap(realPath));
  const target = targets.find((path) => realPath(path).some((real) => planFiles.has(real)));
  if (target === undefined) return;
  const advice = "Give --out-dir another folder.";
  throw new UsageError(`cannot write ${displayPath(target)}: it is one of the plans. ${advice}`);
}
