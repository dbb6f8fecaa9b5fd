import { dirname, join } from "node:path";
import type { Entry, Tree } from "@plandiff/core";
import { createTree } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { fileStamp, withRepo } from "@plandiff/repo";
import { type VerifiedPlan, verifyAndFix } from "@plandiff/rewrite";
import { diffsIn } from "@plandiff/verify";
import { pathsWithStoredEndings, withCode } from "./open-code.ts";
import { withOriginHint } from "./origin-hint.ts";

/** Verifies one plan again and again as it is edited. */
export interface LiveVerifier {
  /**
   * As `verifyPlans`, without the hints that need git's history. It only runs git for a file that
   * is new to it or has changed, and gives its last answer again if nothing has. Calls must not overlap.
   */
  verify(plan: Plan): Promise<VerifiedPlan>;
  /** Adds the hints that `verify` left out. */
  addHistoryHints(verified: VerifiedPlan, path: string): Promise<void>;
  /** Whether a file that the last `verify` looked at may have changed since. */
  isOutdated(): boolean;
  /** Makes the next `verify` read every file, which also takes in a change to git's settings. */
  forget(): void;
}

interface Reading {
  stamp: string;
  hasStoredEndings: boolean;
  /** Absent if the file could not be read. */
  entry?: Entry;
}

/** Creates a verifier for the working tree in a folder. */
export function createLiveVerifier(repo: string): LiveVerifier {
  let readings = new Map<string, Reading>();
  let last: VerifiedPlan | undefined;
  const hinted = new WeakSet<VerifiedPlan>();

  /** How git reads a file also depends on the attributes in each folder above it. */
  function stampOf(path: string): string {
    const stamps = [fileStamp(join(repo, path))];
    for (let folder = path; folder !== dirname(folder); folder = dirname(folder)) {
      stamps.push(fileStamp(join(repo, dirname(folder), ".gitattributes")));
    }
    return stamps.join(" ");
  }

  const isOutdated = (): boolean =>
    [...readings].some(([path, { stamp }]) => stamp !== stampOf(path));

  async function verify(plan: Plan): Promise<VerifiedPlan> {
    if (last?.plan === plan && !isOutdated()) return last;
    const [earlier, current] = [readings, new Map<string, Reading>()];
    [readings, last] = [current, undefined];
    const withStoredEndings = pathsWithStoredEndings([plan]);
    return withRepo({ repo }, async (code) => {
      let checkout: Promise<Tree> | undefined;
      const tree = createTree(async (path) => {
        // The stamp comes first, so that a write during the read makes it outdated.
        const now: Reading = {
          stamp: stampOf(path),
          hasStoredEndings: withStoredEndings.has(path),
        };
        current.set(path, now);
        const before = earlier.get(path);
        if (before?.stamp === now.stamp && before.hasStoredEndings === now.hasStoredEndings)
          now.entry = before.entry;
        if (!now.entry) {
          checkout ??= code.checkout(withStoredEndings);
          now.entry = await (await checkout).read(path);
        }
        return now.entry;
      });
      last = await verifyAndFix(plan, tree, {});
      return last;
    });
  }

  async function addHistoryHints(verified: VerifiedPlan, path: string): Promise<void> {
    if (hinted.has(verified) || diffsIn(verified, "conflict").length === 0) return;
    hinted.add(verified);
    verified.problems = await withCode([verified.plan], { repo }, (tree, code) =>
      withOriginHint(path, verified, tree, code),
    );
  }

  return {
    verify,
    addHistoryHints,
    isOutdated,
    forget() {
      [readings, last] = [new Map(), undefined];
    },
  };
}
