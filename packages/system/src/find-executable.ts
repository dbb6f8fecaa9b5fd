import { access, constants, stat } from "node:fs/promises";
import { delimiter, extname, isAbsolute, join } from "node:path";

/**
 * Finds a command on the PATH. Relative folders are skipped, because inside a checkout they could
 * pick a file from the change that is under review.
 */
export async function findExecutable(
  name: string,
  searchPath: string = process.env.PATH ?? "/usr/bin:/bin",
): Promise<string | undefined> {
  const { PATHEXT = ".EXE;.CMD" } = process.env;
  const endings = process.platform === "win32" && !extname(name) ? PATHEXT.split(";") : [""];
  // Windows allows quotes around a folder.
  const folders = searchPath.split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  for (const folder of folders.filter(isAbsolute)) {
    for (const ending of endings) {
      const path = join(folder, name + ending);
      if (await isExecutable(path)) return path;
    }
  }
  return undefined;
}

async function isExecutable(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}
