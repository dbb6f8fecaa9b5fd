import { readFile, realpath, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { findGitRoot, type Target } from "@plandiff/capture";
import { matchesPatterns, type SnapshotFile } from "@plandiff/core";
import type { Agent } from "@plandiff/review";
import { UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { printWarning } from "../terminal.ts";
import { findExecutable } from "./find-executable.ts";
import { type AgentOptions, defaultAgentTimeout, givenAgentFlags } from "./options.ts";

/** What the agent flags come to. */
export interface AgentChoice {
  agent?: Agent;
  /** Whether a file stays out of all that an agent is given. */
  isExcluded(file: SnapshotFile): boolean;
  /** The files that these flags have the command write, which a capture has to leave out. */
  own: string[];
}

const packages = { claude: "@anthropic-ai/claude-code", codex: "@openai/codex" };
const submoduleMode = "160000";

/** Sets up the agent that some flags name, if any. Throws a `UsageError` if it cannot be used. */
export async function readAgent(options: AgentOptions, target: Target): Promise<AgentChoice> {
  const { agent: name, exclude = [], summaries, supportRecord } = options;
  const isExcluded = excluding(exclude);
  const own = [summaries, supportRecord].filter((path) => path !== undefined);
  if (name === undefined) {
    const stray = givenAgentFlags({ ...options, summaries: undefined, exclude: undefined })[0];
    if (stray) throw new UsageError(`${stray} needs --agent`);
    if (exclude.length > 0)
      printWarning("--exclude keeps files from an agent, and there is no --agent");
    return { isExcluded, own };
  }

  const executable = await findExecutable(name);
  if (executable === undefined) {
    throw new UsageError(
      `--agent ${name} needs the ${name} command, which is not on the PATH. Install ${packages[name]} and sign in.`,
    );
  }
  if (supportRecord !== undefined) await checkSupportRecord(supportRecord, summaries);
  const checkout = options.checkoutAccess ? await findCheckout(target) : undefined;
  const { createAgent, noteCacheFolder } = await import("./create-agent.ts");
  // A home folder can be a repository, and each note would then be a new file to write a note on.
  own.push(noteCacheFolder());
  const agent = createAgent({
    name,
    executable,
    fast: options.fast ?? false,
    accessMode: checkout === undefined ? "snapshot-only" : "checkout-read-only",
    checkout,
    timeoutMs: Math.ceil((options.agentTimeout ?? defaultAgentTimeout) * 1000),
    supportRecord,
    version: createRequire(import.meta.url)("plandiff/package.json").version,
  });
  return { agent, isExcluded, own };
}

function excluding(patterns: string[]): AgentChoice["isExcluded"] {
  const matches = matchesPatterns(patterns);
  return ({ path, oldPath = path, oldMode, newMode }) => {
    const slash = [oldMode, newMode].includes(submoduleMode) ? "/" : "";
    return matches(path + slash) || matches(oldPath + slash);
  };
}

/** Only a working tree holds the code that is under review. */
async function findCheckout(target: Target): Promise<string | undefined> {
  if (target.kind !== "worktree" && target.kind !== "base-worktree") return undefined;
  return realpath(target.repo ?? ".").then(findGitRoot, () => undefined);
}

/** The record is written much later, when nobody can be asked about what it would replace. */
async function checkSupportRecord(path: string, summaries: string | undefined): Promise<void> {
  if (path === "" || path === "-")
    throw new UsageError("--support-record takes the name of a file");
  if (summaries !== undefined && resolve(path) === resolve(summaries)) {
    throw new UsageError("--support-record and --summaries name the same file");
  }
  const stats = await stat(path).catch(() => undefined);
  if (!stats || (stats.isFile() && stats.size === 0)) return;
  const text = stats.isFile() ? await readFile(path, "utf8").catch(() => "") : "";
  if (/^\{\s*"schemaVersion":\s*\d+,\s*"runId"/.test(text)) return;
  throw new UsageError(
    `cannot write ${displayPath(path)}: it is not an earlier record. Give --support-record another name.`,
  );
}
