import { allBlocks, fixText } from "@plandiff/plan";
import { displayPath } from "../files/display-path.ts";
import { findPlans } from "../files/find-plans.ts";
import { reportStream } from "../files/fix-file.ts";
import { openPlan } from "../files/plan-file.ts";
import type { FileReport } from "../reporters/report.ts";
import { printReport, type ReportOptions, tryEach } from "./print-report.ts";

/** The options of `plandiff check`. */
export interface CheckOptions extends ReportOptions {
  fix?: true;
  standalone?: true;
  allowEmpty?: true;
}

/** Checks the plans that the arguments name, prints the report and gives the exit code. */
export async function check(args: string[], options: CheckOptions): Promise<number> {
  const { paths, failures } = await findPlans(args, { allowEmptyFolders: options.allowEmpty });
  const files = await tryEach(paths, failures, (path) => checkFile(path, options));
  return printReport({ files, failures }, options, reportStream(paths, options.fix));
}

async function checkFile(path: string, { fix, standalone }: CheckOptions): Promise<FileReport> {
  const opened = await openPlan(path, { standalone });
  const { plan, fixes = [] } = fix
    ? await fixText(opened.plan, { standalone, path })
    : { plan: opened.plan };
  if (fix) await opened.save(plan.source);
  const { source, problems } = plan;
  // Keeping only the texts that the report quotes bounds the memory over many plans.
  return {
    file: displayPath(path),
    source: problems.length > 0 ? source : "",
    problems,
    fixed: fixes,
    isAllProse:
      plan.format === "markdown" &&
      problems.length + allBlocks(plan).length + plan.lists.length === 0,
  };
}
