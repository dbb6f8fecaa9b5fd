import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { hasErrors, type Problem, reviewFileOf } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { folderOf, type History, withRepo } from "@plandiff/repo";
import { UsageError } from "@plandiff/system";
import { applyPlan } from "@plandiff/verify";
import { compareSince } from "../change/compare-since.ts";
import type { UnplannedChange } from "../change/unplanned.ts";
import { openVersions, type Versions } from "../change/versions.ts";
import { type Context, classifyPlan, type Role } from "./classify-plan.ts";
import { type PlanAt, type PlanVersions, readPlanFiles } from "./plan-files.ts";
import {
  amendedPlan,
  problemsIfNotPending,
  problemsOfHeld,
  unmergedDiff,
  warnIfStale,
} from "./plan-problems.ts";

/** The flags of `plandiff gate`. */
export interface GateOptions {
  /** The commit that the change starts from. */
  since: string;
  /** The plans' files and folders, from `repo` if that is given. The default is `plans`. */
  paths?: readonly string[];
  /** The folder that a plan's paths start from. By default, the nearest that holds `.git`. */
  repo?: string;
  /** The files that may change or be skipped, as the lines of a `.gitignore`. */
  exclude?: readonly string[];
  /** Holds the code to a plan's new text where the change amends it. */
  allowAmended?: boolean;
  /** Makes every change of code an error unless a plan shows it. */
  requirePlan?: boolean;
}

/** What a change does with a plan. `edited` is for one that is history. */
export type PlanAction = Exclude<Role["action"], "untouched">;

/** One plan, as the gate sees it. */
export interface GatedPlan {
  /** An absolute path. The change may have deleted the file. */
  file: string;
  /** Absent if the change leaves the plan alone. */
  action?: PlanAction;
  /** Whether the change meets what the plan demands. */
  ok: boolean;
  /** The text to show: that to which the code is held, or else the current one. */
  plan: Plan;
  /** The problems, with each text that they point into. */
  findings: { source: string; problems: Problem[] }[];
  /** For an amended plan, the diff between the files that the two texts give, and its error. */
  amendment?: { diff: string; problem?: Problem };
}

/** What the gate found. */
export interface Gate {
  plans: GatedPlan[];
  unplanned: UnplannedChange[];
}

/** Judges the change from a commit to the working tree. Rejects if either cannot be read. */
export function runGate(options: GateOptions): Promise<Gate> {
  const { since, repo, exclude } = options;
  return withRepo({ repo }, async (code) => {
    const opened = await openVersions(await code.git(), { since, exclude });
    const paths = pathsFromRoot(options);
    if (options.paths?.length) for (const path of paths) assertExists(path, opened);
    const files = await readPlanFiles(paths, opened);
    const planPaths = new Set(
      files.flatMap(({ base, current }) =>
        [base, current].flatMap((each) => (each ? [each.path, reviewFileOf(each.path)] : [])),
      ),
    );
    const versions: Versions = { ...opened, isExempt: (path) => planPaths.has(path) };
    const changed = new Set(versions.changed.filter((path) => !versions.isExempt(path)));
    const touchesCode = [...changed].some((path) => !versions.isExcluded(path));
    let history: Promise<History> | undefined;
    const base = {
      name: since,
      read: versions.base,
      renamesSince: versions.base.renamesSince,
      history: () => (history ??= versions.git.history(versions.baseId, [])),
    };
    const context: Context = { versions, base, changed, touchesCode };

    const roles: Role[] = [];
    for (const file of files) roles.push(await classifyPlan(file, context));
    const held = roles.flatMap((role) => ("heldTo" in role ? role.heldTo : []));
    const { outcomes, unplanned } =
      held.length > 0 || options.requirePlan
        ? await compareSince(held, versions, applyPlan)
        : { outcomes: [], unplanned: [] };

    const plans: GatedPlan[] = [];
    for (const [index, role] of roles.entries()) {
      const file = files[index] as PlanVersions;
      const gated = await describePlan(file, role, versions, options);
      const outcome = "heldTo" in role && outcomes[held.indexOf(role.heldTo)];
      if (outcome) {
        const { source } = outcome.plan;
        const others = gated.findings.filter((each) => each.source !== source);
        gated.findings = [
          ...others,
          { source, problems: problemsOfHeld(outcome, file.current?.plan) },
        ];
      }
      const problems = gated.findings.flatMap((each) => each.problems);
      const isBlamed = gated.amendment?.problem || (outcome && unplanned.length > 0);
      plans.push({ ...gated, ok: !hasErrors(problems) && !isBlamed });
    }
    return { plans, unplanned };
  });
}

/** A plan with the problems that it has apart from the code that is held to it. */
async function describePlan(
  { base, current }: PlanVersions,
  role: Role,
  versions: Versions,
  { allowAmended }: GateOptions,
): Promise<Omit<GatedPlan, "ok">> {
  const { path, plan } = (current ?? base) as PlanAt;
  const { action } = role;
  const mustBePending = action === "proposed" || action === "revised";
  const problems = mustBePending
    ? await problemsIfNotPending(plan, action === "revised", versions)
    : plan.problems;
  const findings = current ? [{ source: plan.source, problems }] : [];
  if (role.action === "untouched" && role.unmerged) {
    findings.push({ source: plan.source, problems: unmergedDiff(plan, role.unmerged) });
  }
  if (role.action === "untouched" && role.open) {
    const warnings = await warnIfStale(role.open, path, versions);
    findings.push({ source: role.open.plan.source, problems: warnings });
  }
  return {
    file: join(versions.git.root, path),
    action: action === "untouched" ? undefined : action,
    plan: "heldTo" in role ? role.heldTo : plan,
    findings,
    ...(role.action === "amended" && {
      amendment: {
        diff: role.difference,
        problem: allowAmended ? undefined : amendedPlan(role.difference !== ""),
      },
    }),
  };
}

/** A mistyped path would make every change pass. A pattern may match nothing yet. */
function assertExists(path: string, { git: { root }, paths }: Versions): void {
  const isKnown = paths.some((file) => `${file}/`.startsWith(`${path}/`));
  if (isKnown || /[*?[]/.test(path) || existsSync(join(root, path))) return;
  throw new UsageError(`cannot find ${path}. If it has no plan yet, create the folder first.`);
}

function pathsFromRoot({ paths = [], repo }: GateOptions): string[] {
  if (paths.length === 0) return ["plans"];
  const [root, from] = [folderOf({ repo }), repo ?? "."].map((folder) =>
    realpathSync.native(folder),
  );
  return paths.map((path) => relative(root ?? "", resolve(from ?? "", path)).replaceAll(sep, "/"));
}
