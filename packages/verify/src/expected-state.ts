import { type Problem, quote } from "@plandiff/core";
import { createDocument, sortedProblems } from "@plandiff/plan";
import type { ExpectedState, Outcome } from "./apply-plan.ts";
import { reportOnBlock } from "./report/report-at.ts";

/**
 * An outcome's problems, with an error for each diff that is not certainly in the expected state.
 * A diff may be `skipped` only if all its files are excluded.
 */
export function withUnexpectedStates(
  { plan, problems, results }: Pick<Outcome, "plan" | "problems" | "results">,
  expect: ExpectedState,
  isExcluded: (path: string) => boolean,
): Problem[] {
  const document = createDocument(plan.source, problems);
  for (const result of results) {
    const { block, paths, state } = result;
    if (block.type !== "diff" || state === "conflict") continue;
    if (result.state === "skipped") {
      const own = Object.values(paths);
      if (own.length > 0 && own.every((path) => isExcluded(result.isSubmodule ? `${path}/` : path)))
        continue;
      reportOnBlock(document, block, {
        rule: "unexpected-state",
        message: `Found a diff that cannot be checked, since ${result.reason}, expected it ${expect}`,
        ...(own.length > 0 && { hint: "Look at it yourself, then name its file in `--exclude`." }),
      });
    } else if (state !== expect || result.guessed) {
      const found = state === expect ? "only perhaps " : "";
      reportOnBlock(document, block, {
        rule: "unexpected-state",
        message: `Found the diff of ${quote(block.file)} ${found}${state}, expected it ${expect}`,
        ...(result.guessed && {
          hint: "It fits the file in more than one way. Show more context.",
        }),
      });
    }
  }
  return sortedProblems(document);
}
