import type { Diagnostic, Target } from "@plandiff/capture";
import { credentialNames, redact } from "../deliver/credentials.ts";
import { plainText } from "../format/chat-text.ts";
import type { ChatChange } from "../format/format-messages.ts";
import { type CollectOptions, openCollector } from "./collector.ts";
import { type CommandOptions, type CommandRun, runCommand } from "./run-command.ts";

/** What to run, and what to collect after it. */
export interface RunOptions extends CommandOptions {
  /** A program and its arguments, run without a shell. Without one, the change is just collected. */
  command?: readonly string[];
  /** By default the working tree of `cwd`. `since-start` is what the command changes there. */
  target?: Target | "since-start";
  /** By default 2,000, and 60,000 for a target that has to be fetched. */
  diffTimeoutMs?: number;
  /** By default 512 KiB. A file whose content is not shown counts only as the line that names it. */
  maxDiffBytes?: number;
  /** As for `formatMessages`. */
  exclude?: readonly string[];
  /** Files and folders to leave out, such as the caller's own output. */
  omit?: readonly string[];
}

/** What a command printed and changed. */
export interface Run extends Pick<CommandRun, "ending" | "exitCode"> {
  /** Its standard output, then its standard error, as plain text. */
  text: string;
  /** Absent if nothing changed, if there is no repository, or if the command did not start. */
  change?: ChatChange;
  /** These are for the operator, not the chat. An `error` explains why the change is `failed`. */
  diagnostics: Diagnostic[];
  durationMs: number;
}

const noCommand: CommandRun = { ending: "exited", exitCode: 0, outputs: [] };

/**
 * Runs a command and then collects the change, even if the command failed. The channels'
 * credentials are removed from the command's environment, from its output and from the diff.
 */
export async function runAndCollect(options: RunOptions = {}): Promise<Run> {
  const start = performance.now();
  const { command, cwd = ".", env = process.env, timeoutMs, onOutput } = options;
  const { target = { kind: "worktree", repo: cwd } } = options;
  const isRemote = target !== "since-start" && (target.kind === "branch" || target.kind === "pr");
  const secrets = { ...process.env, ...env };
  const clean = (text: string): string => redact(text, secrets);
  const diagnostics: Diagnostic[] = [];
  const limits: CollectOptions = {
    ...options,
    diffTimeoutMs: options.diffTimeoutMs ?? (isRemote ? 60_000 : 2000),
    maxDiffBytes: options.maxDiffBytes ?? 512 * 1024,
    report: (diagnostic) =>
      void diagnostics.push({ ...diagnostic, message: clean(diagnostic.message) }),
  };
  const collector = await openCollector(target, cwd, limits);
  try {
    const run = command
      ? await runCommand(command, {
          ...options,
          env: withoutCredentials(env),
          onOutput: onOutput && ((text) => onOutput(clean(text))),
        })
      : noCommand;
    const change = run.ending === "not-started" ? undefined : await collector.collect();
    return {
      text: clean(describe(run, timeoutMs)),
      ending: run.ending,
      exitCode: run.exitCode,
      ...(change && { change: redactChange(change, clean) }),
      diagnostics,
      durationMs: Math.round(performance.now() - start),
    };
  } finally {
    await collector.close?.();
  }
}

function withoutCredentials(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !credentialNames.includes(name)),
  );
}

/** Standard output comes first, so that a cut keeps an agent's reply and drops its progress log. */
function describe({ ending, exitCode, outputs }: CommandRun, timeoutMs = 0): string {
  const parts = outputs.map(plainText).filter((part) => part !== "");
  if (ending === "timed-out") parts.unshift(`[Timed out after ${timeoutMs / 1000} s]`);
  else if (exitCode !== 0 && parts.length === 0) parts.push(`[No output, exit code ${exitCode}]`);
  return parts.join("\n");
}

function redactChange(change: ChatChange, clean: (text: string) => string): ChatChange {
  if ("skipped" in change) return change;
  const files = change.files.map((file) => ({
    ...file,
    patch: clean(file.patch),
    snippet: clean(file.snippet),
  }));
  return { ...change, files };
}
