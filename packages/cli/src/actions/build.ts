import { join, parse } from "node:path";
import { hasErrors, type Problem } from "@plandiff/core";
import { maxPlanBytes, planModel, planTooLarge, readPlanLazily } from "@plandiff/plan";
import { exitCodes } from "../exit.ts";
import { displayPath, standardStream } from "../files/display-path.ts";
import { readText } from "../files/read-text.ts";
import { writeOutput } from "../files/write-output.ts";
import { reporters } from "../reporters/formats.ts";
import { paintFor, printable, printableJson } from "../terminal.ts";

/** The options of `plandiff build`. */
export interface BuildOptions {
  format: keyof typeof builders;
  output?: string;
}

/** There is text unless a problem is an error. */
interface Built {
  text?: string;
  problems: Problem[];
}

const builders = { html: buildPage, json: buildModel };

/** Builds a plan, writes the result and gives the exit code. */
export async function build(plan: string, { format, output }: BuildOptions): Promise<number> {
  const input = await readText(plan, maxPlanBytes);
  const source = input === "too-large" ? "" : input.text;
  const { text, problems }: Built =
    input === "too-large" ? { problems: [planTooLarge()] } : await builders[format](source);

  // Standard output may be the page or the model, so problems stay out of it.
  if (problems.length > 0) {
    const reporter = await reporters.pretty();
    const files = [{ file: displayPath(plan), source, problems }];
    process.stderr.write(reporter({ files, failures: [] }, paintFor(process.stderr)));
  }
  if (text === undefined) return exitCodes.problems;

  const target = output ?? defaultOutput(plan, format);
  if (target === standardStream) {
    process.stdout.write(text);
  } else {
    await writeOutput(target, text, { input: plan });
    process.stdout.write(`Wrote ${printable(displayPath(target))}\n`);
  }
  return exitCodes.fine;
}

function defaultOutput(plan: string, format: BuildOptions["format"]): string {
  if (format === "json" || plan === standardStream) return standardStream;
  const { dir, name } = parse(plan);
  return join(dir, `${name}.html`);
}

async function buildPage(source: string): Promise<Built> {
  // React picks its build as it loads, and the development one is several times slower.
  process.env.NODE_ENV ||= "production";
  const { renderDocument, renderPlanBody } = await import("@plandiff/html");
  const { body, problems } = renderPlanBody(source);
  return { text: body && renderDocument(body), problems };
}

async function buildModel(source: string): Promise<Built> {
  const { plan, problems } = await readPlanLazily(source);
  return hasErrors(problems) ? { problems } : { text: printableJson(planModel(plan)), problems };
}
