import type { Target } from "@plandiff/capture";
import { UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { readBytes } from "../files/read-text.ts";
import { givenTargetNames, type TargetOptions } from "./options.ts";

const maxPatchBytes = 256 * 2 ** 20;

/** The flags that choose a target, in order of precedence, each with the flags that it allows. */
const allowedWith: Record<string, string[]> = {
  patch: [],
  baseline: ["final", "ignore"],
  pr: ["repo", "remote", "cache-dir"],
  branch: ["repo", "remote", "cache-dir", "base"],
  head: ["repo", "base"],
  base: ["repo", "worktree"],
  worktree: ["repo"],
};

/** How a message writes the name of an option. */
type Spell = (name: string) => string;

/** The target that some flags name. Throws a `UsageError` for flags that do not go together. */
export async function readTarget(
  options: TargetOptions,
  spell: Spell = (name) => `--${name}`,
): Promise<Target> {
  checkFlags(givenTargetNames(options), spell);
  const { repo, base, head, branch, pr, remote, cacheDir, baseline, final, ignore } = options;
  if (options.patch !== undefined) return { kind: "patch", patch: await readPatch(options.patch) };
  if (baseline !== undefined) {
    return {
      kind: "folders",
      baseline,
      final: final ?? missing(spell("baseline"), spell("final")),
      ignore,
    };
  }
  if (pr !== undefined) return { kind: "pr", number: parseNumber(pr), repo, remote, cacheDir };
  if (branch !== undefined) return { kind: "branch", branch, base, repo, remote, cacheDir };
  if (head !== undefined)
    return { kind: "commits", base: base ?? missing(spell("head"), spell("base")), head, repo };
  return base === undefined ? { kind: "worktree", repo } : { kind: "base-worktree", base, repo };
}

function checkFlags(given: readonly string[], spell: Spell): void {
  const picked = Object.keys(allowedWith).find((flag) => given.includes(flag));
  const allowed = allowedWith[picked ?? "worktree"] ?? [];
  const stray = given.find((flag) => flag !== picked && !allowed.includes(flag));
  if (stray === undefined) return;
  if (picked) throw new UsageError(`${spell(stray)} does not go with ${spell(picked)}`);
  const owners = Object.keys(allowedWith).filter((flag) => allowedWith[flag]?.includes(stray));
  missing(spell(stray), owners.map(spell).join(" or "));
}

function missing(flag: string, needed: string): never {
  throw new UsageError(`${flag} needs ${needed}`);
}

function parseNumber(text: string): number {
  if (/^#?[1-9]\d{0,9}$/.test(text)) return Number(text.replace("#", ""));
  throw new UsageError(`--pr takes the number of a pull request, not "${text}"`);
}

async function readPatch(path: string): Promise<Buffer> {
  const bytes = await readBytes(path, maxPatchBytes);
  if (bytes) return bytes;
  throw new UsageError(
    `cannot read ${displayPath(path)}: it is over ${maxPatchBytes / 2 ** 20} MiB`,
  );
}
