import type { Target } from "@plandiff/capture";
import { findExecutable, isSafeToReplace, UsageError } from "@plandiff/system";
import type { AgentSettings } from "./agent.ts";
import { readableCheckout } from "./checkout.ts";
import { matchesFile } from "./exclusion.ts";
import type { NoteSources } from "./notes/live-notes.ts";

interface SetUpOptions extends Pick<AgentSettings, "fast" | "timeoutMs" | "supportRecord"> {
  /** Without an agent, notes can still come from the `summaries` file. */
  agent?: AgentSettings["name"];
  summaries?: string;
  /** Patterns, as in `.gitignore`, for files that the agent must not be given. */
  exclude?: readonly string[];
  /** Whether the agent may read the repository. */
  checkoutAccess: boolean;
}

/** The sources of notes, ready for use. */
export interface AgentSetup extends NoteSources {
  /** The files and folders that will be written to, which a capture must leave out. */
  outputs: string[];
}

const packages = { claude: "@anthropic-ai/claude-code", codex: "@openai/codex" };

/** Prepares an agent for a change, without running it. Throws a `UsageError` if it cannot be used. */
export async function setUpAgent(options: SetUpOptions, target: Target): Promise<AgentSetup> {
  const { agent: name, summaries, exclude = [], fast, timeoutMs, supportRecord } = options;
  const outputs = [summaries, supportRecord].filter((path) => path !== undefined);
  const setup = { summaries, isExcluded: matchesFile(exclude), outputs };
  if (name === undefined) return setup;

  const executable = await findExecutable(name);
  if (executable === undefined) {
    throw new UsageError(
      `--agent ${name} needs the ${name} command, which is not on the PATH. Install ${packages[name]} and sign in.`,
    );
  }
  // The record is written much later, when it is too late to ask about the file that it replaces.
  const signature = /^\{\s*"schemaVersion":\s*\d+,\s*"runId"/;
  if (supportRecord !== undefined && !(await isSafeToReplace(supportRecord, signature))) {
    throw new UsageError(
      `cannot write ${supportRecord}: it is not an earlier record. Give --support-record another name.`,
    );
  }
  const checkout = options.checkoutAccess
    ? await readableCheckout(target, name, exclude)
    : undefined;
  const overrides =
    name === "codex" ? await (await import("./providers/codex-config.ts")).codexOverrides() : [];
  // These two load zod, which a command that has no agent does not need.
  const { Agent } = await import("./agent.ts");
  const { noteCacheFolder } = await import("./notes/note-cache.ts");
  // If the home folder is a repository, each cached note would be a new file that needs a note.
  outputs.push(noteCacheFolder());
  const agent = new Agent({
    name,
    executable,
    fast,
    checkout,
    overrides,
    timeoutMs,
    supportRecord,
  });
  return { ...setup, agent };
}
