import { join, parse, resolve } from "node:path";
import { hasErrors, type PlanVerification, type Problem } from "@plandiff/core";
import type { IndexEntry } from "@plandiff/html";
import { countChanges, frontMatterOf, type Plan } from "@plandiff/plan";
import { exitCodes, UsageError } from "../exit.ts";
import { displayPath, standardStream } from "../files/display-path.ts";
import { findPlans, statIfPresent } from "../files/find-plans.ts";
import { linkResults } from "../files/link-results.ts";
import { indexName, outputNames } from "../files/output-names.ts";
import { openPlan } from "../files/plan-file.ts";
import { writeOutput } from "../files/write-output.ts";
import { printable, printError } from "../terminal.ts";
import { type Built, formats, loadHtml } from "./build-formats.ts";
import { printProblems, tryEach } from "./print-report.ts";

/** The options of `plandiff build`. */
export interface BuildOptions {
  format: keyof typeof formats;
  output?: string;
  outDir?: string;
  review?: true;
  verify?: true;
  repo?: string;
  ref?: string;
}

interface Input {
  path: string;
  plan: Plan;
  /** The plan's own, and with `--verify` those that the code shows. */
  problems: Problem[];
  verification?: PlanVerification;
}

/** Builds one plan, writes the result and gives the exit code. */
export async function buildOne(path: string, options: BuildOptions): Promise<number> {
  if (statIfPresent(path)?.isDirectory()) {
    const advice = "Give the name of a file, or add --out-dir.";
    throw new UsageError(`cannot read ${displayPath(path)}: it is a folder. ${advice}`);
  }
  const failures: string[] = [];
  const inputs = await readInputs([path], options, failures);
  for (const input of inputs) {
    await buildTo(options.output ?? defaultOutput(path, options.format), input, options);
  }
  return finish(inputs, failures);
}

/** Builds the plans that the arguments name into a folder, and gives the exit code. */
export async function buildAll(
  args: string[],
  outDir: string,
  options: BuildOptions,
): Promise<number> {
  const { paths, failures } = await findPlans(args, { allowEmptyFolders: true });
  // A mistyped name must not replace a good index with an empty one.
  if (paths.length === 0 && failures.length > 0) return finish([], failures);
  if (paths.length === 0) process.stdout.write("No plans were found.\n");
  const names = outputNames(args, paths, outDir, formats[options.format].extension);
  const inputs = await readInputs(paths, options, failures);
  const namesByFile = new Map(Array.from(names, ([path, name]) => [resolve(path), name]));

  const pages = new Map<string, IndexEntry["page"]>();
  await tryEach(inputs, failures, async (input) => {
    const { path, plan, verification } = input;
    const name = names.get(path) ?? "";
    if (options.format !== "json") linkResults(plan, path, namesByFile);
    const title = (await buildTo(join(outDir, name), input, options))?.title;
    if (title === undefined) return;
    const facts = { frontMatter: frontMatterOf(plan), counts: countChanges(plan), verification };
    pages.set(path, { path: name, title, ...facts });
  });
  if (options.format === "html" && (inputs.length > 0 || failures.length === 0)) {
    const { renderIndex } = await loadHtml();
    const entries = paths.map((path) => ({ file: displayPath(path), page: pages.get(path) }));
    await write(join(outDir, indexName), renderIndex(entries));
  }
  return finish(inputs, failures);
}

async function readInputs(
  paths: string[],
  { format, verify, repo, ref }: BuildOptions,
  failures: string[],
): Promise<Input[]> {
  const inputs = await tryEach(paths, failures, async (path): Promise<Input> => {
    const { plan } = await openPlan(path, { standalone: format !== "json" });
    return { path, plan, problems: plan.problems };
  });
  if (!verify) return inputs;
  const { markPlans } = await import("@plandiff/api");
  const marked = await markPlans(inputs, { repo, ref });
  return tryEach(inputs, failures, async (input, index) => {
    const found = marked[index];
    if (!found || found instanceof Error) throw found;
    return { ...input, ...found };
  });
}

/** A conflict with the code is shown in the result. Only an error in the plan itself prevents one. */
async function buildTo(
  target: string,
  input: Input,
  { format, review }: BuildOptions,
): Promise<Built | undefined> {
  const { path, plan, problems, verification } = input;
  await printProblems(path, plan.source, problems);
  if (hasErrors(plan.problems)) return undefined;
  const built = await (review ? buildForReview(input) : formats[format].build(plan, verification));
  await write(target, built.text, path);
  return built;
}

async function buildForReview(input: Input): Promise<Built> {
  await loadHtml();
  const { renderMailedPage } = await import("@plandiff/review");
  return renderMailedPage(input);
}

async function write(target: string, text: string, input?: string): Promise<void> {
  if (target === standardStream) {
    process.stdout.write(text);
  } else {
    await writeOutput(target, text, { input });
    process.stdout.write(`Wrote ${printable(displayPath(target))}\n`);
  }
}

function finish(inputs: readonly Input[], failures: readonly string[]): number {
  for (const failure of failures) printError(failure);
  if (failures.length > 0) return exitCodes.usage;
  return inputs.some(({ problems }) => hasErrors(problems)) ? exitCodes.problems : exitCodes.fine;
}

function defaultOutput(plan: string, format: BuildOptions["format"]): string {
  if (format !== "html" || plan === standardStream) return standardStream;
  const { dir, name } = parse(plan);
  return join(dir, `${name}.html`);
}
