import { lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseDocument } from "yaml";
import { UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { writeOutput } from "../files/write-output.ts";
import { installStep } from "./install-step.ts";
import template from "./plans.yml?raw";

/**
 * Writes the workflow that runs the gate, unless it is there, and gives the lines to print. It
 * installs `spec`, or else the plandiff that the project depends on.
 */
export async function writeWorkflow(root: string, spec?: string): Promise<string[]> {
  const path = join(root, ".github/workflows/plans.yml");
  const name = displayPath(path);
  const { commands, advice } = await installStep(root, spec);
  const workflow = workflowWith(commands);
  if (await lstat(path).catch(() => undefined)) {
    const text = await readFile(path, "utf8").catch(() => "");
    if (text.replaceAll("\r\n", "\n") === workflow) return [`${name} is there already.`];
    throw new UsageError(`cannot write ${name}: it exists. Move it away, and run this again.`);
  }
  await writeOutput(path, workflow, { existing: true });
  return [`Wrote ${name}.`, advice, "Then make its job a required check on your base branch."];
}

function workflowWith(installCommands: readonly string[]): string {
  const workflow = parseDocument(template);
  const steps: { id?: string }[] = workflow.toJS().jobs.plans.steps;
  const install = steps.findIndex(({ id }) => id === "install");
  workflow.setIn(["jobs", "plans", "steps", install, "run"], `${installCommands.join("\n")}\n`);
  return workflow.toString({ lineWidth: 0, flowCollectionPadding: false });
}
