import { resolve } from "node:path";
import { type AgentSetup, setUpAgent } from "@plandiff/agent";
import type { Target } from "@plandiff/capture";
import { UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { printWarning } from "../terminal.ts";
import { type AgentOptions, defaultAgentTimeout, givenAgentFlags } from "./options.ts";

/** Checks the agent flags and sets up the agent. `output` is the file that the command writes. */
export async function readAgent(
  options: AgentOptions,
  target: Target,
  output: string | undefined,
): Promise<AgentSetup> {
  const {
    agent,
    fast = false,
    agentTimeout = defaultAgentTimeout,
    summaries,
    supportRecord,
  } = options;
  if (agent === undefined) {
    const [stray] = givenAgentFlags({ ...options, summaries: undefined, exclude: undefined });
    if (stray) throw new UsageError(`${stray} needs --agent`);
    if (options.exclude)
      printWarning("--exclude keeps files from an agent, and there is no --agent");
  }
  if (supportRecord === "" || supportRecord === "-") {
    throw new UsageError("--support-record takes the name of a file");
  }
  if (supportRecord && summaries !== undefined && resolve(supportRecord) === resolve(summaries)) {
    throw new UsageError("--support-record and --summaries name the same file");
  }
  const timeoutMs = Math.ceil(agentTimeout * 1000);
  const setup = await setUpAgent({ ...options, fast, timeoutMs }, target);
  if (output !== undefined && setup.outputs.some((path) => resolve(path) === resolve(output))) {
    throw new UsageError(`--output names ${displayPath(output)}, which another flag is using`);
  }
  return setup;
}
