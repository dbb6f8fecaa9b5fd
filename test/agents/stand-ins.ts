import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { tempFolder } from "../cli/run-cli.ts";

/** What a stand-in does. A call takes the first step that matches it, and with none just answers. */
export interface Step {
  purpose?: "notes" | "chat";
  /** Matches a prompt that has this text. */
  when?: string;
  /** By default one that fits the schema: `The summary.`, `A note on PATH.`, `The answer.` */
  answer?: unknown;
  /** Claude gives the answer as `result`, with no `structured_output`. */
  asText?: boolean;
  /** By default 100, 20, 30 and 5. */
  usage?: { input?: unknown; output?: unknown; cacheRead?: unknown; cacheWrite?: unknown } | null;
  delayMs?: number;
  /** Waits for `release()`. */
  hold?: boolean;
  /** Fails as the real command does, with this message. */
  error?: string;
  /** In place of all the output, `repeat` times over. */
  stdout?: string;
  repeat?: number;
  stderr?: string;
  exitCode?: number;
  /** Starts a process that outlives the call and ignores SIGTERM. */
  child?: boolean;
}

/** What a stand-in was given. */
export interface Call {
  name: "claude" | "codex";
  purpose: "notes" | "chat";
  argv: string[];
  cwd: string;
  listing: string[];
  env: Record<string, string>;
  stdin: string;
  /** The files whose diffs are in the prompt. */
  paths: string[];
  /** The content of each file that the arguments name. */
  files: Record<string, string>;
  schema: object;
  /** Its own, and then its child's. */
  pids: number[];
}

const program = new URL("stand-in.mjs", import.meta.url).href;
const git = execFileSync("sh", ["-c", "command -v git"]).toString().trim();

/**
 * Makes a `claude` and a `codex` for the current test. Lay `env` over the command's environment:
 * its PATH has only them, node and git, and its HOME and TMPDIR are empty.
 */
export async function standIns(steps: Step[] = [], names = ["claude", "codex"]) {
  const folder = await tempFolder();
  const [bin, home, tmp] = ["bin", "home", "tmp"].map((name) => join(folder, name));
  for (const each of [bin, home, tmp]) mkdirSync(each);
  symlinkSync(process.execPath, join(bin, "node"));
  symlinkSync(git, join(bin, "git"));
  for (const name of names) {
    const [url, args] = [JSON.stringify(program), JSON.stringify([name, folder])];
    const source = `#!/usr/bin/env node\nimport(${url}).then((it) => it.standIn(...${args}));\n`;
    writeFileSync(join(bin, name), source, { mode: 0o755 });
  }
  const script = (next: Step[]) => {
    writeFileSync(join(folder, "next.json"), JSON.stringify(next));
    renameSync(join(folder, "next.json"), join(folder, "script.json"));
  };
  script(steps);
  const log = join(folder, "calls.jsonl");
  const foreign = Object.keys(process.env).filter((name) =>
    /^(?:XDG_|CLAUDE|ANTHROPIC|CODEX|OPENAI)/.test(name),
  );
  return {
    env: {
      ...Object.fromEntries(foreign.map((name) => [name, undefined])),
      PATH: bin,
      HOME: home,
      TMPDIR: tmp,
      GIT_CONFIG_GLOBAL: devNull,
      GIT_CONFIG_NOSYSTEM: "1",
    },
    /** Replaces the steps, for the calls from now on. */
    script,
    /** Lets every call with `hold` answer, now and later. */
    release: () => writeFileSync(join(folder, "released"), ""),
    /** The calls that have started, oldest first. */
    calls: (purpose?: Call["purpose"]): Call[] =>
      (existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : [])
        .map((line) => JSON.parse(line))
        .filter((call) => purpose === undefined || call.purpose === purpose),
  };
}

/** Whether a process is alive. One that has ended and waits to be reaped is not. */
export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
