import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { errorReason, runProgram } from "@plandiff/system";
import type { z } from "zod";
import type { AccessMode, AgentName, UsageReport } from "../protocol.ts";
import { toStrictJson } from "./answer-schema.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { maxOutputBytes, readRun } from "./read-run.ts";
import { writeSupportRecord } from "./support-record.ts";
import { type Call, type Purpose, reportUsage } from "./usage.ts";

/** Which agent to run, and how. */
export interface AgentSettings {
  name: AgentName;
  /** The path of its command. By default the name is looked for on the PATH. */
  executable?: string;
  fast: boolean;
  accessMode: AccessMode;
  /** The repository's root, for `checkout-read-only`. */
  checkout?: string;
  /** How long one call may take. */
  timeoutMs: number;
  /** Where to record the latest call that failed. */
  supportRecord?: string;
  /** That of plandiff, for the record. */
  version: string;
}

/** One question for an agent. */
export interface AgentRequest<Value> {
  purpose: Purpose;
  prompt: string;
  /** The form of the answer, which is an object. */
  schema: z.ZodType<Value>;
  signal: AbortSignal;
}

/** An answer that fits its schema, whose text is still untrusted, or one line on why there is none. */
export type AgentResult<Value> = { ok: true; value: Value } | { ok: false; reason: string };

/** A coding agent's command, which is run once for each question. */
export interface Agent extends Pick<AgentSettings, "name" | "fast" | "accessMode"> {
  /** What the calls so far have used. */
  usage(): UsageReport;
  /** Never rejects, and resolves only once the call's processes and files are gone. */
  ask<Value>(request: AgentRequest<Value>): Promise<AgentResult<Value>>;
}

const dialects = { claude, codex };
const versionTimeoutMs = 3000;

/** Sets an agent up. Nothing runs until it is asked something. */
export function createAgent(settings: AgentSettings): Agent {
  const { name, executable = name, fast, accessMode, timeoutMs, supportRecord, version } = settings;
  const checkout = accessMode === "checkout-read-only" ? settings.checkout : undefined;
  const dialect = dialects[name];
  const calls: Call[] = [];

  async function call<Value>(
    { purpose, prompt, schema, signal }: AgentRequest<Value>,
    folder: string,
  ): Promise<AgentResult<Value>> {
    const empty = join(folder, "empty");
    const cwd = checkout ?? empty;
    const form = { json: toStrictJson(schema), path: join(folder, "schema.json") };
    await mkdir(empty);
    await writeFile(form.path, form.json);

    const startedAt = new Date();
    const args = dialect.args({ fast, canRead: checkout !== undefined, cwd, schema: form });
    const start = (args: string[], cwd: string, input: string, timeoutMs: number) =>
      runProgram(executable, args, {
        ...{ cwd, input, timeoutMs, signal, maxBytes: maxOutputBytes },
        env: { ...process.env, PWD: cwd, NO_COLOR: "1", ...dialect.env },
        detached: true,
        orphans: "kill",
      });
    const run = await start(args, cwd, prompt, timeoutMs);
    const durationMs = Date.now() - startedAt.getTime();
    const reply = dialect.read(run.stdout.toString());
    if (run.ending !== "not-started") calls.push({ purpose, tokens: reply.tokens });
    const verdict = readRun(run, reply, { name, schema, timeoutMs });
    if ("value" in verdict) return { ok: true, value: verdict.value };

    const { state, reason } = verdict;
    if (supportRecord === undefined || state === "cancelled") return { ok: false, reason };
    const agentVersion = (
      await start(["--version"], empty, "", versionTimeoutMs)
    ).stdout.toString();
    const inputBytes = Buffer.byteLength(prompt);
    const facts = { state, run, inputBytes, startedAt, durationMs, timeoutMs };
    const trouble = await writeSupportRecord(supportRecord, {
      agent: name,
      agentVersion,
      version,
      ...facts,
    }).then(
      () => "",
      (error) => ` (cannot write the support record: ${errorReason(error)})`,
    );
    return { ok: false, reason: reason + trouble };
  }

  return {
    name,
    fast,
    accessMode,
    usage: () => reportUsage(calls),
    async ask(request) {
      if (request.signal.aborted) return { ok: false, reason: `${name} was stopped` };
      try {
        const folder = await mkdtemp(resolve(tmpdir(), "plandiff-agent-"));
        return await call(request, folder).finally(() =>
          rm(folder, { recursive: true, force: true, maxRetries: 3 }),
        );
      } catch (error) {
        return { ok: false, reason: `cannot run ${name}: ${errorReason(error)}` };
      }
    },
  };
}
