import type { Command } from "commander";
import type { CaptureOptions } from "../actions/capture.ts";
import { addTargetOptions, collect } from "../targets/options.ts";

/** Adds `plandiff capture`. */
export function addCapture(program: Command): void {
  const command = program
    .command("capture")
    .description("record a change from git, two folders or a patch")
    .option("--out <dir>", "write a bundle there (default: print the snapshot)")
    .option("--files", "also put copies of the changed files in the bundle")
    .option("--slug <name>", "the workspace's name in the bundle")
    .option("--source <path>", "where the workspace's original is")
    .option("--mount <path>", "where its copy was while it was edited")
    .option("--meta <key=value>", "anything else to keep in the bundle (repeatable)", collect)
    .option("--workspaces <file>", "a JSON list of workspaces, each to get a bundle");
  addTargetOptions(command)
    .addHelpText(
      "after",
      `
Examples:
  plandiff capture --base main
  plandiff capture --pr 42 --out bundle
  plandiff capture --baseline original --final edited --out bundle --files`,
    )
    .action(async (options: CaptureOptions) => {
      const { runCapture } = await import("../actions/capture.ts");
      process.exitCode = await runCapture(options);
    });
}
