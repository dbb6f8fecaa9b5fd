import { type Problem, plural, problemText, revealHidden } from "@plandiff/core";
import { applyEdits, fenced, lineEnd, lineStart } from "@plandiff/plan";

const maxListed = 6;
const maxRepairLength = 400;

/**
 * A plan's first few problems, errors first. An agent in plan mode cannot run `verify --fix`, so a
 * short repair is written out.
 */
export function listProblems(problems: readonly Problem[], source: string): string[] {
  const ordered = ["error", "warning"].flatMap((each) =>
    problems.filter(({ severity }) => severity === each),
  );
  const listed = ordered.slice(0, maxListed).map((problem) => {
    const repair = describeRepair(problem, source);
    return repair
      ? `${problemText({ ...problem, hint: undefined })}\n${repair}`
      : problemText(problem);
  });
  const rest = ordered.length - listed.length;
  return rest > 0 ? [...listed, `${plural(rest, "more problem")} left out.`] : listed;
}

function describeRepair({ edits }: Problem, source: string): string | undefined {
  if (!edits?.length) return undefined;
  const start = lineStart(source, Math.min(...edits.map((edit) => edit.start)));
  const end = lineEnd(source, Math.max(...edits.map((edit) => edit.end)));
  const moved = edits.map((edit) => ({
    ...edit,
    start: edit.start - start,
    end: edit.end - start,
  }));
  const repaired = applyEdits(source.slice(start, end), moved, []).text;
  if (repaired.length > maxRepairLength) return undefined;
  const [first, last] = [start, end].map((offset) => source.slice(0, offset).split("\n").length);
  const lines = first === last ? `line ${first}` : `lines ${first}-${last}`;
  return `Replace ${lines} with:\n${fenced("", `${revealHidden(repaired)}\n`).trimEnd()}`;
}
