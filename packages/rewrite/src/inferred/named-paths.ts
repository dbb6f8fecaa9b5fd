import { foldersOf, type Tree } from "@plandiff/core";
import { allBlocks, type LabelledPart, listEntries, type Plan } from "@plandiff/plan";
import { namedPaths } from "@plandiff/verify";
import { distance } from "fastest-levenshtein";

/** Gives the paths of the repository's files. It is called only if a label's path is not there. */
export type ListFiles = () => Promise<readonly string[]>;

/** Gives the path from the root that a label stands for, or nothing if it is outside the repository. */
export type Resolve = (written: string) => Promise<string | undefined>;

/** Whether there is a file at a path. One that cannot be read, as for its size, is there. */
export async function isFile(tree: Tree, path: string): Promise<boolean> {
  const { type } = await tree.read(path).catch(() => ({ type: "file" }));
  return type === "file" || type === "link";
}

/** A plan often names a file in full once, and then by the end of its path. */
export function createResolver(plan: Plan, parts: readonly LabelledPart[], tree: Tree): Resolve {
  const named = new Set([
    ...parts.flatMap((part) => part.named.map(({ path }) => path)),
    ...namedPaths(allBlocks(plan)),
    ...listEntries(plan).map(({ path }) => path),
  ]);
  const inFull = [...named].filter(isFromRoot);
  return async (written) => {
    if (written.startsWith("/")) return withinRepository(written, tree);
    if (!isFromRoot(written)) return undefined;
    const longer = inFull.filter((path) => path.endsWith(`/${written}`));
    if (longer.length === 0 || (await isFile(tree, written))) return written;
    const longest = longer.reduce((a, b) => (b.length > a.length ? b : a));
    return longer.every((path) => `/${longest}`.endsWith(`/${path}`)) ? longest : undefined;
  };
}

function isFromRoot(path: string): boolean {
  return !/^\/|(?:^|\/)(?:\.\.?|\.git)\//i.test(path);
}

/** A path may start with a slash for the root, or with the folder of its author's checkout. */
async function withinRepository(written: string, tree: Tree): Promise<string | undefined> {
  const names = written.split("/").slice(1);
  const isInHome = names[0] === "Users" || names[0] === "home";
  const ends = isInHome ? names.slice(3, -1).map((_, at) => names.slice(at + 3)) : [names];
  for (const path of ends.map((end) => end.join("/")).filter(isFromRoot)) {
    if (await isFile(tree, path)) return path;
  }
  return undefined;
}

/** The file that a wrong path most likely means: one of a similar name, or in the same folder. */
export function nearestPath(path: string, files: readonly string[]): string | undefined {
  const name = nameOf(path);
  const cost = (file: string): number =>
    file.endsWith(`/${path}`) ? 0 : distance(path, file) + 4 * distance(name, nameOf(file));
  let nearest: { file: string; cost: number } | undefined;
  const folder = path.slice(0, -name.length);
  const isNear = (file: string): boolean =>
    file === folder + nameOf(file) || distance(name, nameOf(file)) <= name.length / 3;
  for (const file of files.filter(isNear)) {
    const own = cost(file);
    if (!nearest || own < nearest.cost) nearest = { file, cost: own };
  }
  return nearest?.file;
}

/**
 * Whether the path of a new file seems to start below the root: its first folder is found only
 * further down, or it has none, and files of its kind are found only further down.
 */
export function startsBelowRoot(path: string, files: readonly string[]): boolean {
  const [first = "", ...others] = path.split("/");
  if (others.length > 0) {
    const folders = foldersOf(files);
    const start = others.length > 1 ? `${first}/${others[0]}` : first;
    return !folders.has(first) && [...folders].some((folder) => folder.endsWith(`/${start}`));
  }
  const [ending] = /(?<=^[^.]+)\.\w+$/.exec(first) ?? [];
  const alike = ending ? files.filter((file) => file.endsWith(ending)) : [];
  return alike.length > 0 && alike.every((file) => file.includes("/") || /\..*\./.test(file));
}

/** The folders, such as the checkout's own, that some paths put before a file of the repository. */
export async function foldersAboveRoot(paths: readonly string[], tree: Tree): Promise<string[]> {
  const folders: string[] = [];
  for (const path of paths) {
    const [, folder, rest = ""] = /^([^/]+)\/(.+)/.exec(path) ?? [];
    // A new package has a manifest and a readme of its own, as the root has.
    if (!folder || /^[^/]*(?:\.(?:json|toml|md|ya?ml)|file)$|^\./.test(rest)) continue;
    if (
      (await isFile(tree, rest)) &&
      (await tree.read(folder).catch(() => undefined))?.type === "missing"
    )
      folders.push(`${folder}/`);
  }
  return folders;
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
