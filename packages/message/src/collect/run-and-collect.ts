import type { Diagnostic, Target } from "@plandiff/capture";
import { credentialNames, redact } from "../deliver/credentials.ts";
import { plainText } from "../format/chat-text.ts";
import type { ChatChange } from "../format/format-messages.ts";
import { sinceNowCollector, targetCollector } from "./collector.ts";
import type { Guards } from "./guarded.ts";
import { type CommandOptions, type CommandRun, runCommand } from "./run-command.ts";

/** What to run, and what to collect after it. */
export interface RunOptions extends CommandOptions {
  /** A program and its arguments, run without a shell. Without one, the change is just collected. */
  command?: readonly string[];
  /** By default the working tree of `cwd`. `since-start` is what the command changes there. */
  target?: Target | "since-start";
  /** By default 2,000, and 60,000 for a target that has to be fetched. */
  diffTimeoutMs?: number;
  /** By default 512 KiB. A file that is only named counts as its one line. */
  maxDiffBytes?: number;
  /** As for `formatMessages`. */
  exclude?: readonly string[];
  /** Files and folders to leave out, such as the caller's own output. */
  omit?: readonly string[];
}

/** What a command said and changed. */
export interface Run extends Pick<CommandRun, "ending" | "exitCode"> {
  /** Its standard output, then its standard error, as plain text. */
  text: string;
  /** Absent with no change, with no repository, and if the command did not start. */
  change?: ChatChange;
  /** For the operator, not for the chat. An `error` is why the change is `failed`. */
  diagnostics: Diagnostic[];
  durationMs: number;
}

const noCommand: CommandRun = { ending: "exited", exitCode: 0, outputs: [] };

/**
 * Runs a command and collects the change, however the command ends. The channels' credentials are
 * kept from the command, and taken out of its output and the diff.
 */
export async function runAndCollect(options: RunOptions = {}): Promise<Run> {
  const start = performance.now();
  const { command, cwd = ".", env = process.env, timeoutMs, onOutput } = options;
  const { target = { kind: "worktree", repo: cwd } } = options;
  const isRemote = target !== "since-start" && (target.kind === "branch" || target.kind === "pr");
  const secrets = { ...process.env, ...env };
  const clean = (text: string): string => redact(text, secrets);
  const diagnostics: Diagnostic[] = [];
  const guards: Guards = {
    ...options,
    diffTimeoutMs: options.diffTimeoutMs ?? (isRemote ? 60_000 : 2000),
    maxDiffBytes: options.maxDiffBytes ?? 512 * 1024,
    note: (diagnostic) =>
      void diagnostics.push({ ...diagnostic, message: clean(diagnostic.message) }),
  };
  const collector =
    target === "since-start"
      ? await sinceNowCollector(cwd, guards)
      : targetCollector(target, guards);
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
      ...(change && { change: cleanChange(change, clean) }),
      diagnostics,
      durationMs: Math.round(performance.now() - start),
    };
  } finally {
    await collector.close();
  }
}

function withoutCredentials(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !credentialNames.includes(name)),
  );
}

/** An agent's reply is on standard output and its progress on standard error, so a cut keeps the reply. */
function describe({ ending, exitCode, outputs }: CommandRun, timeoutMs = 0): string {
  const parts = outputs.map(plainText).filter((part) => part !== "");
  if (ending === "timed-out") parts.unshift(`[Timed out after ${timeoutMs / 1000} s]`);
  else if (exitCode !== 0 && parts.length === 0) parts.push(`[No output, exit code ${exitCode}]`);
  return parts.join("\n");
}

function cleanChange(change: ChatChange, clean: (text: string) => string): ChatChange {
  if ("skipped" in change) return change;
  const files = change.files.map((file) => ({
    ...file,
    patch: clean(file.patch),
    snippet: clean(file.snippet),
  }));
  return { ...change, files };
}
