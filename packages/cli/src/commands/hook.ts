import type { Command } from "commander";
import type { HookFlags } from "../actions/hook.ts";
import type { ServerControl } from "../server-control.ts";

/** Adds `plandiff hook`. */
export function addHook(program: Command, control: ServerControl): void {
  program
    .command("hook")
    .description("answer an event of Claude Code's or Codex's on standard input")
    .option("--no-open", "do not open a browser")
    .option("--url", "print the URL of each review that a hook is waiting for")
    // The action refuses them itself, because the usual exit code of 2 would block the agent.
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText("after", "\nExamples:\n  plandiff hook < event.json\n  plandiff hook --url")
    .action(async (options: HookFlags, command: Command) => {
      const { hook } = await import("../actions/hook.ts");
      process.exitCode = await hook(command.args, options, control);
    });
}
