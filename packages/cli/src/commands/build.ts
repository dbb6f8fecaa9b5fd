import { join, parse } from "node:path";
import { hasErrors, type Problem } from "@plandiff/diff";
import { type Command, Option } from "commander";
import { exitCodes } from "../exit.ts";
import { displayPath, standardStream } from "../files/display-path.ts";
import { readText } from "../files/read-text.ts";
import { reporters } from "../reporters/formats.ts";
import { paintFor, printable, printableJson } from "../terminal.ts";

interface BuildOptions {
  format: keyof typeof builders;
  output?: string;
}

/** There is text unless a problem is an error. */
interface Built {
  text?: string;
  problems: Problem[];
}

const builders = { html: buildPage, json: buildModel };

/** Adds `plandiff build`. */
export function addBuild(program: Command): void {
  program
    .command("build")
    .description("turn a plan into one self-contained page, or into JSON")
    .argument("<plan>", "an MDX file, or - for standard input")
    .option(
      "-o, --output <file>",
      "where to write, or - for standard output (default: beside the plan; standard output for JSON and for a plan from standard input)",
    )
    .addOption(
      new Option("--format <format>", "what to write")
        .choices(Object.keys(builders))
        .default("html"),
    )
    .addHelpText(
      "after",
      `
Examples:
  plandiff build plans/retries.mdx
  plandiff build plans/retries.mdx -o public/retries.html
  plandiff build plans/retries.mdx --format json`,
    )
    .action(async (plan: string, options: BuildOptions) => {
      process.exitCode = await build(plan, options);
    });
}

async function build(plan: string, { format, output }: BuildOptions): Promise<number> {
  const { maxPlanBytes, planTooLarge } = await import("@plandiff/plan");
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
    const { writeOutput } = await import("../files/write-output.ts");
    await writeOutput(target, text, plan);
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
  const { planModel, readPlan } = await import("@plandiff/plan");
  const { plan, problems } = readPlan(source);
  return hasErrors(problems) ? { problems } : { text: printableJson(planModel(plan)), problems };
}
