import { feedbackOf, type ReviewFile, reviewedText, type Verdict } from "@plandiff/comments";
import type { Snapshot } from "@plandiff/core";
import { readPatch } from "@plandiff/diff";
import { contentsCommitted } from "@plandiff/repo";

/** The approval that ended a review, if what it approved has been committed into the change's base. */
export async function finalApproval(
  review: ReviewFile,
  { repository, files }: Snapshot,
): Promise<Verdict | undefined> {
  const { verdict } = await feedbackOf(review);
  const approval = review.verdicts.find(({ id }) => id === verdict?.id);
  if (approval?.verdict !== "approved" || !repository?.base || approval.base === repository.base)
    return undefined;
  // Git may have dropped the commit that the approval started from. The review then goes on.
  const committed = await contentsCommitted(repository.root, approval.base, repository.base).catch(
    () => undefined,
  );
  const stillChanged = new Set(files.map(({ path }) => path));
  const isCommitted = readPatch(reviewedText(approval)).files.every(({ diff, index = "" }) => {
    const path = diff.newPath ?? diff.oldPath ?? "";
    const [, approvedId] = /\.\.(\w+)/.exec(index) ?? [];
    const ids = committed?.get(path);
    // A rebase or a last edit commits other content than was approved.
    return (
      ids && (!stillChanged.has(path) || ids.some((id) => approvedId && id.startsWith(approvedId)))
    );
  });
  return isCommitted ? approval : undefined;
}

/** The open threads that a reviewer wrote in after an approval. They may be about the next change. */
export function threadsAfter({ threads }: ReviewFile, approval: Verdict): ReviewFile["threads"] {
  return threads.filter(
    (thread) =>
      !thread.resolved &&
      [thread, ...thread.replies].some(
        ({ role, time }) => !role && Date.parse(time) > Date.parse(approval.time),
      ),
  );
}
