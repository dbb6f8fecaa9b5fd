import { join, parse } from "node:path";
import { hasErrors } from "@plandiff/core";
import { type Plan, planModel } from "@plandiff/plan";
import { exitCodes } from "../exit.ts";
import { displayPath, standardStream } from "../files/display-path.ts";
import { openPlan } from "../files/plan-file.ts";
import { writeOutput } from "../files/write-output.ts";
import { printable, printableJson } from "../terminal.ts";
import { printProblems } from "./print-report.ts";

/** The options of `plandiff build`. */
export interface BuildOptions {
  format: keyof typeof builders;
  output?: string;
}

const builders = { html: buildPage, markdown: buildMarkdown, json: buildModel };

/** Builds a plan, writes the result and gives the exit code. */
export async function build(path: string, { format, output }: BuildOptions): Promise<number> {
  const { plan } = await openPlan(path, { standalone: format !== "json" });
  await printProblems(path, plan.source, plan.problems);
  if (hasErrors(plan.problems)) return exitCodes.problems;

  const text = await builders[format](plan);
  const target = output ?? defaultOutput(path, format);
  if (target === standardStream) {
    process.stdout.write(text);
  } else {
    await writeOutput(target, text, { input: path });
    process.stdout.write(`Wrote ${printable(displayPath(target))}\n`);
  }
  return exitCodes.fine;
}

function defaultOutput(plan: string, format: BuildOptions["format"]): string {
  if (format !== "html" || plan === standardStream) return standardStream;
  const { dir, name } = parse(plan);
  return join(dir, `${name}.html`);
}

async function buildPage(plan: Plan): Promise<string> {
  // React picks its build as it loads, and the development one is several times slower.
  process.env.NODE_ENV ||= "production";
  const { renderDocument, renderPlanBody } = await import("@plandiff/html");
  return renderDocument(renderPlanBody(plan));
}

async function buildMarkdown(plan: Plan): Promise<string> {
  const { planToMarkdown } = await import("@plandiff/markdown");
  return planToMarkdown(plan);
}

async function buildModel(plan: Plan): Promise<string> {
  return printableJson(planModel(plan));
}
