import { type Command, Option } from "commander";
import type { InitFlags } from "../actions/init.ts";

/** Adds `plandiff init`. */
export function addInit(program: Command): void {
  program
    .command("init")
    .description("set a repository up for plans")
    .option("--ci", "write a GitHub Actions workflow that runs the gate")
    .option("--package <spec>", "with --ci, the tarball or git URL to install plandiff from")
    .addOption(
      new Option("--agent <name>", "write this coding agent's skill and hooks").choices([
        "claude",
        "codex",
      ]),
    )
    .addHelpText(
      "after",
      "\nExamples:\n  plandiff init --ci\n  plandiff init --ci --package ./tools/plandiff.tgz\n  plandiff init --agent claude",
    )
    .action(async (options: InitFlags, command: Command) => {
      if (options.package !== undefined && !options.ci) {
        command.error("error: option '--package <spec>' needs '--ci'");
      }
      if (!options.ci && !options.agent) {
        command.error("error: say what to set up, with '--ci' or '--agent <name>'");
      }
      const { init } = await import("../actions/init.ts");
      process.exitCode = await init(options);
    });
}
