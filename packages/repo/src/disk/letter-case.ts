import { readdir } from "node:fs/promises";
import { basename, dirname } from "node:path";

/** The names in a folder, by their form without letter case. */
type Spellings = Map<string, string[]>;

/**
 * Returns a test of whether a file's folder has its name only in another letter case. The usual disks
 * of macOS and Windows would open that file, but to git and on Linux it is not there.
 */
export function createCaseCheck(): (file: string) => Promise<boolean> {
  const folders = new Map<string, Promise<Spellings>>();
  return async (file) => {
    const [folder, name] = [dirname(file), basename(file).normalize()];
    const spellings = folders.get(folder) ?? readSpellings(folder);
    folders.set(folder, spellings);
    return (await spellings).get(name.toUpperCase())?.includes(name) === false;
  };
}

async function readSpellings(folder: string): Promise<Spellings> {
  const spellings: Spellings = new Map();
  // A folder may let its files be read without being listed.
  for (const stored of await readdir(folder).catch(() => [])) {
    // macOS may store an accent apart from its letter, and git puts the two together again.
    const name = stored.normalize();
    spellings.set(name.toUpperCase(), [...(spellings.get(name.toUpperCase()) ?? []), name]);
  }
  return spellings;
}
