import { matchesPatterns } from "@plandiff/core";

interface Named {
  path: string;
  oldPath?: string;
  group?: string;
}

/** A folder of the tree. One that holds only another folder is joined with it, as `src/lib`. */
export interface Folder<File> {
  name: string;
  /** Ends in a slash. In a group, it starts with the group's name. */
  folderPath: string;
  children: TreeNode<File>[];
}

/** A folder or a file. */
export type TreeNode<File> = Folder<File> | { file: File };

/** Arranges files in folders. Each entry stands where its first file does. */
export function fileTree<File extends Named>(files: readonly File[], base = ""): TreeNode<File>[] {
  const groups = new Map<string | File, File[]>();
  for (const file of files) {
    const slash = file.path.indexOf("/", base.length);
    const key = slash === -1 ? file : file.path.slice(base.length, slash);
    if (!groups.get(key)?.push(file)) groups.set(key, [file]);
  }
  return [...groups].map(([name, members]) => {
    if (typeof name !== "string") return { file: name };
    const folderPath = `${base}${name}/`;
    const children = fileTree(members, folderPath);
    const [only] = children;
    return only && children.length === 1 && "children" in only
      ? { ...only, name: `${name}/${only.name}` }
      : { name, folderPath, children };
  });
}

/** The same, but each group of files has a tree of its own, in a folder that has the group's name. */
export function groupedTree<File extends Named>(files: readonly File[]): TreeNode<File>[] {
  return [...new Set(files.map(({ group }) => group))].flatMap((group) => {
    const nodes = fileTree(files.filter((file) => file.group === group));
    if (group === undefined) return nodes;
    const moveIn = (node: TreeNode<File>): TreeNode<File> =>
      "file" in node
        ? node
        : {
            ...node,
            folderPath: `${group}/${node.folderPath}`,
            children: node.children.map(moveIn),
          };
    return moveIn({ name: group, folderPath: "", children: nodes });
  });
}

/** The files of a tree, from top to bottom. */
export function filesIn<File>(nodes: readonly TreeNode<File>[]): File[] {
  return nodes.flatMap((node) => ("file" in node ? [node.file] : filesIn(node.children)));
}

/**
 * The files that have every word of a filter in their path, and match one of its globs. A leading
 * `!` leaves out what a word or a glob matches. Case does not matter.
 */
export function filterFiles<File extends Named>(files: readonly File[], filter: string): File[] {
  const terms = filter.toLowerCase().match(/\S+/g) ?? [];
  const wanted = terms.filter((term) => !term.startsWith("!"));
  const words = wanted.filter((term) => !isGlob(term)).map(matcher);
  const globs = wanted.filter(isGlob).map(matcher);
  const unwanted = terms.filter((term) => /^!./.test(term)).map((term) => matcher(term.slice(1)));
  return files.filter(({ path, oldPath = path }) => {
    const paths = [path.toLowerCase(), oldPath.toLowerCase()];
    const fits = (matches: (path: string) => boolean): boolean => paths.some(matches);
    return words.every(fits) && (globs.length === 0 || globs.some(fits)) && !unwanted.some(fits);
  });
}

/** Brackets alone make no glob, since routes such as `[id].tsx` have them in their names. */
function isGlob(term: string): boolean {
  return /[*?]|\{.*,.*\}/.test(term);
}

function matcher(term: string): (path: string) => boolean {
  return isGlob(term) ? matchesPatterns(expandBraces(term)) : (path) => path.includes(term);
}

function expandBraces(glob: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
  return choices?.split(",").flatMap((choice) => expandBraces(before + choice + after)) ?? [glob];
}
