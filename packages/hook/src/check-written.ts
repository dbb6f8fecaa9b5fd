import { dirname } from "node:path";
import { onlyPlan, verifyPlans } from "@plandiff/api";
import { hasErrors, type Problem, plural, revealHidden } from "@plandiff/core";
import { frontMatterOf, isMarkdownPlan, type Plan, readPlan } from "@plandiff/plan";
import { findGitRoot } from "@plandiff/system";
import type { HookEvent } from "./event.ts";
import { listProblems } from "./list-problems.ts";
import { projectOf } from "./project.ts";
import { commandFor } from "./shell.ts";
import type { WrittenFile } from "./written-files.ts";

/** What to tell an agent about the plans that it has written. It is empty if they are sound. */
export async function checkWritten(
  files: readonly WrittenFile[],
  event: HookEvent,
): Promise<{ message: string; hasErrors: boolean }> {
  const parts: string[] = [];
  const all: Problem[] = [];
  const project = await projectOf(event);
  for (const { path, text } of files) {
    const plan = await readPlan(text, { path });
    if (plan.format === "markdown" && !(await isMarkdownPlan(text))) continue;
    // Plan mode's file is among the user's settings, which may be a repository of their own.
    const isPlanModeFile = event.isPlanMode || /[\\/]\.claude[\\/]plans[\\/]/.test(path);
    const repo = isPlanModeFile ? project : (findGitRoot(dirname(path)) ?? project);
    const problems = await findProblems(plan, repo);
    if (problems.length === 0) continue;

    all.push(...problems);
    const repairable = isPlanModeFile ? [] : problems.filter(({ edits }) => edits);
    const others = problems.filter((problem) => !repairable.includes(problem));
    const fix = commandFor("verify", "--fix", "--repo", repo, path);
    parts.push(
      `${path} was written, and plandiff found ${plural(problems.length, "problem")} in it.`,
      ...listProblems(others, plan.source),
      ...(repairable.length > 0 ? [`Run ${fix}, which repairs ${repairable.length} of them.`] : []),
    );
  }
  return { message: revealHidden(parts.join("\n\n")), hasErrors: hasErrors(all) };
}

/** A plan may be edited after it is implemented, so its diffs may be pending or applied. */
async function findProblems(plan: Plan, repo: string): Promise<Problem[]> {
  if (/^(?:completed|abandoned)$/i.test(frontMatterOf(plan).status ?? "")) return plan.problems;
  return onlyPlan(await verifyPlans([{ plan }], { repo })).problems;
}
