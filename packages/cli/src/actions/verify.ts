import { blockStates, type VerifyOptions, verifyPlans } from "@plandiff/api";
import { inNaturalOrder } from "@plandiff/core";
import { sketchesOf } from "@plandiff/plan";
import { displayPath, standardStream } from "../files/display-path.ts";
import { findPlans } from "../files/find-plans.ts";
import { reportStream } from "../files/fix-file.ts";
import { openPlan } from "../files/plan-file.ts";
import { printReport, type ReportOptions, tryEach } from "./print-report.ts";

/** The options of `plandiff verify`. */
export interface VerifyFlags extends VerifyOptions, ReportOptions {
  fix?: true;
  inOrder?: true;
}

/** Compares the plans that the arguments name with the code, reports and gives the exit code. */
export async function verify(args: string[], options: VerifyFlags): Promise<number> {
  const { paths, failures } = await findPlans(args, { sort: options.inOrder && inNaturalOrder });
  const opened = await tryEach(paths, failures, (path) => openPlan(path));
  // A plan that could not be read might explain any change.
  const since = failures.length > 0 ? undefined : options.since;
  const verified = await verifyPlans(
    opened.map(({ path, plan }) => ({ path: path === standardStream ? undefined : path, plan })),
    { ...options, since, readsProse: true },
  );
  if (verified.hasNothingToCheck && failures.length === 0) {
    const block = opened.every(({ plan }) => plan.format === "markdown")
      ? "diff fence"
      : "<CodeDiff>";
    failures.push(`--expect ${options.expect} has nothing to check: no plan has a ${block}`);
  }

  const files = await tryEach(opened, failures, async ({ path, save }, index) => {
    const found = verified.plans[index];
    if (!found || found instanceof Error) throw found;
    const { plan, fixes, problems } = found;
    const results = blockStates(found);
    const sketches = sketchesOf(plan).filter(({ node }) => node.lang !== "mermaid").length;
    if (options.fix) await save(plan.source);
    return {
      file: displayPath(path),
      source: plan.source,
      problems,
      fixed: fixes,
      results,
      sketches,
    };
  });
  const results = files.flatMap(({ file, results }) =>
    results.map((result) => ({ plan: file, ...result })),
  );
  const unplanned = [...verified.refusals, ...verified.unplanned].map((change) => ({
    ...change,
    file: displayPath(change.file),
  }));
  const unreviewed = verified.unreviewed.map((each) => ({ ...each, file: displayPath(each.file) }));
  return printReport(
    { files, failures, results, changes: unplanned, ...(since !== undefined && { unreviewed }) },
    options,
    reportStream(paths, options.fix),
  );
}
