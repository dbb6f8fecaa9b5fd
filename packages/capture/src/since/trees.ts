import { readPatch } from "@plandiff/diff";
import { GitError, type GitOptions, runGit } from "@plandiff/repo";

interface Rebuilt {
  tree: string;
  misfits: string[];
}

/** The id that a git command prints. */
export async function idFrom(git: GitOptions, args: string[], input?: Buffer): Promise<string> {
  return (await runGit(git, args, input)).toString().trim();
}

/** Every path that a patch names. */
export function pathsIn(patch: string): string[] {
  return readPatch(patch).files.flatMap(({ diff }) =>
    [diff.oldPath, diff.newPath].filter((path) => path !== undefined),
  );
}

/** The tree that a patch makes of its base, and the diffs that had to be left out of it. */
export async function rebuildTree(git: GitOptions, base: string, patch: string): Promise<Rebuilt> {
  const diffs = patch.split(/(?<=\n)(?=diff --git )/).filter(Boolean);
  const built = await applyAll(git, base, diffs, (diff) => Buffer.from(diff));
  // A snapshot has a file that is not UTF-8 as one character for each byte. Such a diff is known by
  // not giving the blob that it names.
  const listing = (await runGit(git, ["ls-files", "--stage"])).toString();
  const isInBytes = (diff: string): boolean =>
    /[\x80-\xff]/.test(diff) &&
    !/[\u0100-\uffff]/.test(diff) &&
    !listing.includes(/^index \w+\.\.(\w+)/m.exec(diff)?.[1] ?? "");
  if (!diffs.some(isInBytes)) return built;
  return applyAll(git, base, diffs, (diff) =>
    Buffer.from(diff, isInBytes(diff) ? "latin1" : "utf8"),
  );
}

async function applyAll(
  git: GitOptions,
  base: string,
  diffs: readonly string[],
  bytesOf: (diff: string) => Buffer,
): Promise<Rebuilt> {
  await runGit(git, ["read-tree", base]);
  const misfits: string[] = [];
  if (!(await apply(git, Buffer.concat(diffs.map(bytesOf))))) {
    for (const diff of diffs) if (!(await apply(git, bytesOf(diff)))) misfits.push(diff);
  }
  return { tree: await idFrom(git, ["write-tree"]), misfits };
}

async function apply(git: GitOptions, patch: Buffer): Promise<boolean> {
  try {
    await runGit(git, ["apply", "--cached", "--whitespace=nowarn"], patch);
    return true;
  } catch (error) {
    if (error instanceof GitError) return false;
    throw error;
  }
}
