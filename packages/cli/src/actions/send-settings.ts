import { stat } from "node:fs/promises";
import {
  type Channel,
  ChannelError,
  channelFromEnv,
  channelLimits,
  minLimit,
  type RunOptions,
} from "@plandiff/message";
import { asUsageError, UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { givenTargetFlags, type TargetOptions } from "../targets/options.ts";
import { readTarget } from "../targets/read-target.ts";

/** The options of `plandiff send`. Times are in seconds. */
export interface SendOptions extends TargetOptions {
  to: Channel["kind"] | "stdout";
  limit?: number;
  dryRun?: true;
  json?: true;
  timeout?: number;
  sinceStart?: true;
  exclude?: string[];
  diffTimeout?: number;
  maxDiffBytes?: number;
}

/** The validated flags of `send`. With no channel, the messages are printed. */
export interface SendSettings {
  run: RunOptions;
  limit: number;
  channel?: Channel;
}

/** Checks all that can be checked before the command runs. Throws a `UsageError`. */
export async function readSettings(
  command: string[] | undefined,
  options: SendOptions,
): Promise<SendSettings> {
  const { repo, timeout, sinceStart, exclude, diffTimeout, maxDiffBytes } = options;
  if (!command && (sinceStart || timeout !== undefined)) {
    throw new UsageError(`${sinceStart ? "--since-start" : "--timeout"} needs a command after --`);
  }
  const [stray] = givenTargetFlags({ ...options, repo: undefined, worktree: undefined });
  if (sinceStart && stray) throw new UsageError(`${stray} does not go with --since-start`);
  if (repo !== undefined) await checkFolder(repo);
  return {
    limit: readLimit(options),
    channel: readChannel(options),
    run: {
      command,
      cwd: repo,
      target: sinceStart ? "since-start" : await readTarget(options),
      timeoutMs: milliseconds(timeout),
      diffTimeoutMs: milliseconds(diffTimeout),
      maxDiffBytes,
      exclude,
    },
  };
}

function milliseconds(seconds: number | undefined): number | undefined {
  return seconds && Math.max(1, Math.round(seconds * 1000));
}

async function checkFolder(path: string): Promise<void> {
  const stats = await stat(path).catch((error: unknown) => {
    throw asUsageError(error, `read ${displayPath(path)}`);
  });
  if (!stats.isDirectory()) throw new UsageError(`${displayPath(path)} is not a folder`);
}

function readLimit({ to, limit }: SendOptions): number {
  const most = channelLimits[to === "stdout" ? "whatsapp" : to];
  if (limit === undefined) return most;
  if (limit < minLimit) throw new UsageError(`--limit must be at least ${minLimit}`);
  if (limit > most && to !== "stdout") {
    throw new UsageError(`--limit must be at most ${most} with --to ${to}`);
  }
  return limit;
}

function readChannel({ to, dryRun }: SendOptions): Channel | undefined {
  try {
    return dryRun || to === "stdout" ? undefined : channelFromEnv(to);
  } catch (error) {
    throw error instanceof ChannelError ? new UsageError(error.message) : error;
  }
}
