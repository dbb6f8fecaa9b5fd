import { dirname, join } from "node:path";
import { openCheckout } from "@plandiff/capture";
import type { Entry, ReadEntry } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { fileStamp } from "./code/file-stamp.ts";
import { pathsWithStoredEndings } from "./code/open-code.ts";
import { guardReader } from "./code/tree.ts";
import { suggestRebase } from "./rebase/suggest-rebase.ts";
import { compareAndFix, type VerifiedPlan } from "./repair/compare-and-fix.ts";

/** Verifies one plan again and again as it is edited. */
export interface LiveVerifier {
  /**
   * As `verifyPlans`, without the hints that need git's history. It only runs git for a file that
   * is new to it or has changed. Calls must not overlap.
   */
  verify(plan: Plan): Promise<VerifiedPlan>;
  /** Adds the hints that `verify` left out. */
  addHistoryHints(verified: VerifiedPlan): Promise<void>;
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

  /** How git reads a file also depends on the attributes in each folder above it. */
  function stampOf(path: string): string {
    const stamps = [fileStamp(join(repo, path))];
    for (let folder = path; folder !== dirname(folder); folder = dirname(folder)) {
      stamps.push(fileStamp(join(repo, dirname(folder), ".gitattributes")));
    }
    return stamps.join(" ");
  }

  async function verify(plan: Plan): Promise<VerifiedPlan> {
    const [earlier, current] = [readings, new Map<string, Reading>()];
    readings = current;
    const withStoredEndings = pathsWithStoredEndings([plan]);
    let checkout: ReturnType<typeof openCheckout> | undefined;

    const read: ReadEntry = async (path) => {
      // The stamp comes first, so that a write during the read makes it outdated.
      const now: Reading = { stamp: stampOf(path), hasStoredEndings: withStoredEndings.has(path) };
      current.set(path, now);
      const last = earlier.get(path);
      if (last?.stamp === now.stamp && last.hasStoredEndings === now.hasStoredEndings) {
        now.entry = last.entry;
      }
      if (!now.entry) {
        checkout ??= openCheckout(repo, withStoredEndings);
        now.entry = await (await checkout).read(path);
      }
      return now.entry;
    };

    try {
      return await compareAndFix(plan, guardReader(read), {});
    } finally {
      await (await checkout?.catch(() => undefined))?.close();
    }
  }

  return {
    verify,
    addHistoryHints: (verified) => suggestRebase([verified], { repo }),
    isOutdated: () => [...readings].some(([path, { stamp }]) => stamp !== stampOf(path)),
    forget() {
      readings = new Map();
    },
  };
}
