import type { AgentName } from "@plandiff/agent";
import { type Command, Option } from "commander";
import { parseSeconds } from "../option-values.ts";
import { collect } from "../targets/options.ts";

/** The flags that say who writes notes on a change. They mean the same for every command. */
export interface AgentOptions {
  agent?: AgentName;
  fast?: true;
  summaries?: string;
  exclude?: string[];
  checkoutAccess: boolean;
  /** In seconds. */
  agentTimeout?: number;
  supportRecord?: string;
}

/** How long one call to an agent may take, in seconds, without `--agent-timeout`. */
export const defaultAgentTimeout = 300;

function createOptions(): Option[] {
  return [
    new Option("--agent <name>", "send the change to this agent's provider for notes").choices([
      "claude",
      "codex",
    ]),
    new Option("--fast", "use the agent's fast mode, which costs more"),
    new Option("--summaries <file>", "keep the notes in this file (default: your cache folder)"),
    new Option(
      "--exclude <pattern>",
      "keep what matches out of the agent's input, as in .gitignore (repeatable)",
    ).argParser(collect),
    new Option("--no-checkout-access", "do not let the agent read the repository"),
    new Option(
      "--agent-timeout <seconds>",
      `how long one call may take (default: ${defaultAgentTimeout})`,
    ).argParser(parseSeconds),
    new Option("--support-record <file>", "if a call fails, write a record that is safe to share"),
  ];
}

/** Adds the agent flags to a command. */
export function addAgentOptions(command: Command): Command {
  for (const option of createOptions()) command.addOption(option.helpGroup("Agent notes:"));
  return command;
}

/** The names of the agent flags that were given, such as `--fast`. */
export function givenAgentFlags(options: AgentOptions): string[] {
  return createOptions()
    .filter((option) => {
      const value = options[option.attributeName() as keyof AgentOptions];
      return option.negate ? value === false : value !== undefined;
    })
    .map((option) => `--${option.name()}`);
}
