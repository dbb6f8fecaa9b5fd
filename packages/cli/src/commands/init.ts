import type { Command } from "commander";
import type { InitFlags } from "../actions/init.ts";

/** Adds `plandiff init`. */
export function addInit(program: Command): void {
  program
    .command("init")
    .description("set a repository up for plans")
    .option("--ci", "write a GitHub Actions workflow that runs the gate")
    .addHelpText("after", "\nExamples:\n  plandiff init --ci")
    .action(async (options: InitFlags, command: Command) => {
      if (!options.ci) command.error("error: say what to set up, with '--ci'");
      const { init } = await import("../actions/init.ts");
      process.exitCode = await init(options);
    });
}
