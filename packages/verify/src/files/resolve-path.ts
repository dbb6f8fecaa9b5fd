import { type Entry, quote, type Tree } from "@plandiff/core";

/** Where a path from a plan leads, or why it may not be read. */
export type Resolved = { path: string; entry: Entry; isLinked?: boolean } | { refused: string };

const maxLinks = 40;
const isAbsolute = (path: string): boolean => /^(?:[/\\]|[a-z]:[/\\])/i.test(path);

/**
 * Walks a path one name at a time, so that nothing outside the repository is ever looked at.
 * It follows each link, except those in `ownLinks`, which the plan changes as links.
 */
export async function resolvePath(
  written: string,
  tree: Tree,
  ownLinks: ReadonlySet<string>,
): Promise<Resolved> {
  if (isAbsolute(written)) return { refused: "is absolute" };
  const ahead = written.split("/").reverse();
  const names: string[] = [];
  let links = 0;
  let through = "";

  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    if (name === "" || name === ".") continue;
    if (name === ".." && names.pop() !== undefined) continue;
    // On Windows a backslash separates names too.
    const parts = name.toLowerCase().split("\\");
    if (parts.includes("..")) return { refused: `leaves the repository${through}` };
    if (parts.includes(".git")) return { refused: `is inside \`.git\`${through}` };
    if (name.includes("\0")) return { refused: "holds a NUL character" };

    const { path, entry } = await lookUp(names, name, tree);
    if (entry.type === "submodule") return { path, entry };
    if (entry.type !== "link" || ownLinks.has(path)) {
      names.push(path.slice(path.lastIndexOf("/") + 1));
      continue;
    }
    const target = entry.bytes.toString();
    through = ` through the link ${quote(path)}`;
    if (isAbsolute(target)) return { refused: `leads to an absolute path${through}` };
    if (++links > maxLinks) return { refused: `goes round in a circle${through}` };
    ahead.push(...target.split("/").reverse());
  }
  const path = names.join("/");
  return {
    path,
    entry: path === "" ? { type: "folder" } : await tree.read(path),
    isLinked: links > 0,
  };
}

/** An accent can be one character or two, and editors and file systems do not agree which. */
async function lookUp(
  folder: readonly string[],
  name: string,
  tree: Tree,
): Promise<{ path: string; entry: Entry }> {
  for (const spelling of new Set([name, name.normalize("NFC"), name.normalize("NFD")])) {
    const path = [...folder, spelling].join("/");
    const entry = await tree.read(path);
    if (entry.type !== "missing") return { path, entry };
  }
  return { path: [...folder, name].join("/"), entry: { type: "missing" } };
}
