import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { errorReason, type ProgramOutput, runProgram } from "@plandiff/system";
import type { z } from "zod";
import { toStrictJson } from "./answer-schema.ts";
import { checkReply, maxOutputBytes } from "./check-reply.ts";
import { claude } from "./providers/claude.ts";
import { codex } from "./providers/codex.ts";
import type { AgentName } from "./providers/provider.ts";
import { writeSupportRecord } from "./support-record.ts";
import type { Call } from "./usage.ts";

/** Whether an agent can read the repository, or only its prompt. */
export type AccessMode = "checkout-read-only" | "snapshot-only";

/** Which agent to run, and how. */
export interface AgentSettings {
  name: AgentName;
  executable: string;
  fast: boolean;
  /** The root of the repository, if the agent may read it. */
  checkout?: string;
  /** For Codex, the user's provider and sign-in settings. */
  overrides?: readonly string[];
  /** How long one call may take. */
  timeoutMs: number;
  /** The file in which to record the latest failed call. */
  supportRecord?: string;
}

interface AgentRequest<Value> {
  purpose: Call["purpose"];
  prompt: string;
  /** The shape of the answer, which must be an object. */
  schema: z.ZodType<Value>;
  signal: AbortSignal;
}

/** An answer that fits its schema, or a one-line reason for failing. The text is still untrusted. */
export type AgentResult<Value> = { ok: true; value: Value } | { ok: false; reason: string };

const providers = { claude, codex };
const versionTimeoutMs = 3000;

/** A coding agent, whose command is run once for each question. */
export class Agent {
  readonly accessMode: AccessMode;
  /** The calls so far, with the tokens that each used. */
  readonly calls: Call[] = [];

  constructor(readonly settings: AgentSettings) {
    this.accessMode = settings.checkout === undefined ? "snapshot-only" : "checkout-read-only";
  }

  /** Never rejects, and resolves only once the call's processes and temporary files are gone. */
  async ask<Value>(request: AgentRequest<Value>): Promise<AgentResult<Value>> {
    const { name } = this.settings;
    if (request.signal.aborted) return { ok: false, reason: `${name} was stopped` };
    try {
      const folder = await mkdtemp(resolve(tmpdir(), "plandiff-agent-"));
      return await this.#call(request, folder).finally(() =>
        rm(folder, { recursive: true, force: true, maxRetries: 3 }),
      );
    } catch (error) {
      return { ok: false, reason: `cannot run ${name}: ${errorReason(error)}` };
    }
  }

  async #call<Value>(request: AgentRequest<Value>, folder: string): Promise<AgentResult<Value>> {
    const { purpose, prompt, schema, signal } = request;
    const { name, fast, checkout, timeoutMs, supportRecord, overrides = [] } = this.settings;
    const emptyFolder = join(folder, "empty");
    const cwd = checkout ?? emptyFolder;
    const jsonSchema = { json: toStrictJson(schema), path: join(folder, "schema.json") };
    await mkdir(emptyFolder);
    await writeFile(jsonSchema.path, jsonSchema.json);

    const startedAt = new Date();
    const canRead = checkout !== undefined;
    const args = providers[name].args({ fast, canRead, cwd, schema: jsonSchema, overrides });
    const run = await this.#run(args, { cwd, input: prompt, timeoutMs, signal });
    const timings = { startedAt, durationMs: Date.now() - startedAt.getTime(), timeoutMs };
    const reply = providers[name].read(run.stdout.toString());
    if (run.ending !== "not-started") this.calls.push({ purpose, tokens: reply.tokens });
    const checked = checkReply(run, reply, { name, schema, timeoutMs });
    if ("value" in checked) return { ok: true, value: checked.value };

    let { state, reason } = checked;
    if (supportRecord !== undefined && state !== "cancelled") {
      const options = { cwd: emptyFolder, input: "", timeoutMs: versionTimeoutMs, signal };
      const version = (await this.#run(["--version"], options)).stdout.toString();
      const failure = { name, version, state, run, prompt, timings };
      await writeSupportRecord(supportRecord, failure).catch((error) => {
        reason += ` (cannot write the support record: ${errorReason(error)})`;
      });
    }
    return { ok: false, reason };
  }

  #run(
    args: string[],
    options: { cwd: string; input: string; timeoutMs: number; signal: AbortSignal },
  ): Promise<ProgramOutput> {
    const { name, executable } = this.settings;
    return runProgram(executable, args, {
      ...options,
      env: { ...process.env, PWD: options.cwd, NO_COLOR: "1", ...providers[name].env },
      maxBytes: maxOutputBytes,
      detached: true,
      orphans: "kill",
    });
  }
}
