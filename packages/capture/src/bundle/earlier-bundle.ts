import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

/** The file that marks a bundle, and lists its copies. */
export const bundleManifest = "changed-files.json";
/** The file that marks a folder of bundles, and lists them. */
export const indexManifest = "index.json";
/** The start of the name of a folder in which a bundle is being written. */
export const stagingPrefix = ".plandiff-staging-";

const bundleFiles = [bundleManifest, "snapshot.json", "patch.diff", "diagnostics.json"];

/** The names in a folder, except the staging folders of running or killed runs. */
export async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => !name.startsWith(stagingPrefix));
}

/** The first file in a folder that belongs neither to a bundle nor to an index of bundles. */
export async function findUnknownFile(folder: string): Promise<string | undefined> {
  const names = await namesIn(folder);
  const slugs = await manifestValues(join(folder, indexManifest), "workspaces", "slug");
  if (slugs) {
    for (const name of names.filter((name) => name !== indexManifest)) {
      if (!slugs.has(name)) return name;
      const unknown = await findUnknownFile(join(folder, name));
      if (unknown) return `${name}/${unknown}`;
    }
    return undefined;
  }
  const paths = await manifestValues(join(folder, bundleManifest), "files", "path");
  if (!paths) return names[0];
  for (const name of names.filter((name) => !bundleFiles.includes(name))) {
    const unknown = name === "files" ? await findUnlisted(join(folder, name), "", paths) : "";
    if (unknown !== undefined) return unknown ? `${name}/${unknown}` : name;
  }
  return undefined;
}

/** Collects one field from each entry of a manifest's list, if the file is a manifest. */
async function manifestValues(
  file: string,
  list: string,
  field: string,
): Promise<Set<unknown> | undefined> {
  try {
    const { schemaVersion, status, [list]: entries } = JSON.parse(await readFile(file, "utf8"));
    if (typeof schemaVersion !== "number" || typeof status !== "string") return undefined;
    return new Set(entries.map((entry: Record<string, unknown>) => entry[field]));
  } catch {
    return undefined;
  }
}

async function findUnlisted(
  root: string,
  prefix: string,
  paths: ReadonlySet<unknown>,
): Promise<string | undefined> {
  for (const entry of await readdir(join(root, prefix), { withFileTypes: true })) {
    const path = prefix + entry.name;
    if (!entry.isDirectory() && !paths.has(path)) return path;
    const unlisted = entry.isDirectory() && (await findUnlisted(root, `${path}/`, paths));
    if (unlisted) return unlisted;
  }
  return undefined;
}
