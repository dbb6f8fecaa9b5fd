import { existsSync } from "node:fs";
import { lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import { UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { writeOutput } from "../files/write-output.ts";
import workflow from "./plans.yml?raw";

/** Writes the workflow that runs the gate, unless it is there, and gives the lines to print. */
export async function writeWorkflow(root: string): Promise<string[]> {
  const path = join(root, ".github/workflows/plans.yml");
  const name = displayPath(path);
  if (await lstat(path).catch(() => undefined)) {
    const text = await readFile(path, "utf8").catch(() => "");
    if (text.replaceAll("\r\n", "\n") === workflow) return [`${name} is there already.`];
    throw new UsageError(`cannot write ${name}: it exists. Move it away, and run this again.`);
  }
  await writeOutput(path, workflow, { existing: true });
  const install = existsSync(join(root, "package-lock.json"))
    ? "It installs with `npm ci`, so plandiff must be among your devDependencies."
    : "It installs with `npm ci`, but there is no package-lock.json. Change that step to how you install plandiff.";
  return [`Wrote ${name}.`, install, "Then make its job a required check on your base branch."];
}
