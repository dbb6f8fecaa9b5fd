import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { reviewFileOf } from "@plandiff/core";
import { UsageError } from "@plandiff/system";

/** Throws if another plan beside this one has the same review file, as `x.md` and `x.mdx` do. */
export async function assertOwnsReviewFile(plan: string): Promise<void> {
  const [folder, name] = [dirname(plan), basename(plan)];
  const names = await readdir(folder).catch((): string[] => []);
  // Where case does not matter, a plan may have been named in another case than it is listed in.
  const twin = names.find(
    (each) =>
      /\.mdx?$/i.test(each) &&
      each.toLowerCase() !== name.toLowerCase() &&
      reviewFileOf(each) === reviewFileOf(name),
  );
  if (twin === undefined) return;
  throw new UsageError(
    `${plan} and ${join(folder, twin)} would share their comments and verdicts, in ${reviewFileOf(plan)}. Rename or move the one that they are not for.`,
  );
}
