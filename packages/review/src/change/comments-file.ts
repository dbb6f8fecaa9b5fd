import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { readReview, updateReview } from "@plandiff/comments";
import type { Snapshot } from "@plandiff/core";
import { branchesLeftInPlace } from "@plandiff/repo";
import { errorReason, isSystemError, UsageError, updateFile } from "@plandiff/system";
import envPaths from "env-paths";
import { z } from "zod";
import { hashOf } from "../hash.ts";
import { finalApproval, threadsAfter } from "./finished-review.ts";

/** What tells the review of a change from others, besides its snapshot. */
interface Source {
  patchFile?: string;
  plan?: { path: string; base: string };
  /** Called with the file of a review that is over, as another takes its place. */
  onFinished?(file: string): void;
}

/** The name of each branch's review file. A detached HEAD is the branch "". */
type Names = Map<string, string>;

const namesSchema = z.object({
  schemaVersion: z.literal(1),
  branches: z.array(z.tuple([z.string(), z.string()])),
});

const inDataFolder = (name: string): string =>
  join(envPaths("plandiff", { suffix: "" }).data, "reviews", name);
const nameOf = (root: string | undefined, key: unknown[]): string =>
  `${hashOf(root, key).slice(0, 32)}.review.json`;
const newName = (): string => `${randomBytes(16).toString("hex")}.review.json`;

/**
 * Where a change's comments go if no file is named. A review keeps its file for life, since a browser
 * keeps drafts by it and an author may have been told it. What changes is which branch has that file.
 */
export async function defaultCommentsFile(snapshot: Snapshot, source: Source): Promise<string> {
  const { target, repository, contentHash } = snapshot;
  const { plan, patchFile } = source;
  if (target.kind === "branch" || target.kind === "pr") {
    const head = target.kind === "pr" ? target.number : target.headRef;
    return inDataFolder(nameOf(repository?.root, [target.remote, target.baseRef, head]));
  }
  const what = plan ? [resolve(plan.path), plan.base] : target;
  const patch = target.kind === "patch" && (patchFile ?? contentHash);
  const firstName = (branch?: string): string => nameOf(repository?.root, [what, branch, patch]);
  if (!repository) return inDataFolder(firstName());

  const list = inDataFolder(`${hashOf(repository.root, what).slice(0, 32)}.branches.json`);
  return updateFile(list, async (bytes, write) => {
    const names = parseNames(bytes, list);
    const name = await takeReview(names, firstName, { ...snapshot, repository }, source);
    const text = `${JSON.stringify({ schemaVersion: 1, branches: [...names] })}\n`;
    await write(text).catch((error) => {
      if (!isSystemError(error)) throw error;
      // The first name is found without the list, so a full disk need not keep the page from opening.
      if (name !== firstName(repository.branch))
        throw new UsageError(`cannot write ${list}: ${errorReason(error)}`);
    });
    return inDataFolder(name);
  });
}

/** Gives the branch its own review, or the one that came along with the change, or else a new one. */
async function takeReview(
  names: Names,
  firstName: (branch?: string) => string,
  snapshot: Snapshot & Required<Pick<Snapshot, "repository">>,
  { onFinished }: Source,
): Promise<string> {
  const { target, repository } = snapshot;
  // Two named commits are the same change whatever is checked out.
  const isFixed = target.kind === "commits" && !/^(?:HEAD|@)(?![\w/-])/.test(target.headRef);
  const slotOf = (branch?: string): string => (isFixed ? "" : (branch ?? ""));
  const here = { name: repository.branch, commit: undefined };
  const candidates = [here, ...(await branchesLeftInPlace(repository.root))].map((branch) => {
    const slot = slotOf(branch.name);
    const name = names.get(slot) ?? firstName(branch.name);
    return { slot, name, commit: branch.commit, exists: existsSync(inDataFolder(name)) };
  });
  // A review that has been opened and has no file yet may have drafts.
  const found =
    candidates.find(({ exists }) => exists) ?? candidates.find(({ slot }) => names.has(slot));
  let name = found?.name ?? firstName(repository.branch);
  // A branch with commits of its own in the change keeps the review too.
  if (found && (target.kind === "worktree" || !found.commit || found.commit === repository.base))
    names.set(found.slot, newName());

  // The page says what is wrong with a file that cannot be read.
  const review = await readReview(inDataFolder(name)).catch(() => undefined);
  const approval = review && (await finalApproval(review, snapshot));
  if (review && approval) {
    onFinished?.(inDataFolder(name));
    name = newName();
    await updateReview(inDataFolder(name), ({ threads }) => {
      threads.push(...threadsAfter(review, approval));
    });
  }
  names.set(slotOf(repository.branch), name);
  return name;
}

function parseNames(bytes: Buffer | undefined, path: string): Names {
  if (!bytes) return new Map();
  try {
    return new Map(namesSchema.parse(JSON.parse(bytes.toString())).branches);
  } catch {
    throw new UsageError(
      `cannot use ${path}, which lists each branch's review: it is damaged, or needs a newer plandiff. Give --comments a file.`,
    );
  }
}
