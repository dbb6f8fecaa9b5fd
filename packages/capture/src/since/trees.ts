import { readPatch } from "@plandiff/diff";
import { GitError, type GitOptions, runGit } from "@plandiff/repo";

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
export async function rebuildTree(
  git: GitOptions,
  base: string,
  patch: string,
): Promise<{ tree: string; misfits: string[] }> {
  await runGit(git, ["read-tree", base]);
  const misfits: string[] = [];
  if (patch && !(await apply(git, Buffer.from(patch)))) {
    for (const diff of patch.split(/(?<=\n)(?=diff --git )/)) {
      // A snapshot has a file that is not UTF-8 as one character for each byte.
      const fits =
        (await apply(git, Buffer.from(diff))) || (await apply(git, Buffer.from(diff, "latin1")));
      if (!fits) misfits.push(diff);
    }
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
