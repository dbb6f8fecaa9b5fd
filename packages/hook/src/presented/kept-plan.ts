import { createHash } from "node:crypto";
import { basename, dirname, join } from "node:path";
import { readIfExists, UsageError, writeAtomically } from "@plandiff/system";
import envPaths from "env-paths";
import { asText, type HookEvent } from "../event.ts";
import { projectOf } from "../project.ts";

/** An agent's session. */
export interface Session {
  repo: string;
  /** Where its plan is kept. The review file lies beside it. */
  path: string;
}

/** What one round of a review has to know of the rounds before it. */
export interface Rounds {
  /** The kept plan, as the agent last knew it. A reviewer may have edited it since. */
  knownText?: string;
  /** The id of the last presentation that was answered. */
  presentation?: string;
  /** The id of the last verdict that the agent was told. */
  toldVerdict?: string;
  /** How many plans in a row have been sent back for their errors. */
  failures?: number;
}

/** The folder that holds the presented plans, each in a folder of its own. */
export function keptPlansFolder(): string {
  return join(envPaths("plandiff", { suffix: "" }).data, "plans");
}

/** Finds the code that an event is about, and where its session's plan is kept. */
export async function sessionOf(event: HookEvent): Promise<Session> {
  const project = await projectOf(event);
  const key = JSON.stringify([project, event.session ?? asText(event.input.planFilePath)]);
  const hash = createHash("sha256").update(key).digest("hex").slice(0, 12);
  return {
    repo: project,
    path: join(keptPlansFolder(), `${basename(project)}-${hash}`, "plan.md"),
  };
}

/** A presented text as it is kept. An agent cannot be expected to repeat the space around it. */
export function toKeptText(text: string): string {
  return `${text.trim()}\n`;
}

/** Reads a kept file, if there is one. */
export async function readKept(path: string): Promise<string | undefined> {
  return (await readIfExists(path))?.toString();
}

/** Writes a kept file, which only its owner may read. */
export function writeKept(path: string, text: string): Promise<void> {
  return writeAtomically(path, text, { isPrivate: true });
}

/** Reads what is known of a kept plan's earlier rounds. */
export async function readRounds(plan: string): Promise<Rounds> {
  const path = roundsFileOf(plan);
  const text = await readKept(path);
  try {
    return text === undefined ? {} : { ...JSON.parse(text) };
  } catch {
    throw new UsageError(`cannot use ${path}: it is not JSON. Delete it.`);
  }
}

/** Records a round of a kept plan. */
export function writeRounds(plan: string, rounds: Rounds): Promise<void> {
  return writeKept(roundsFileOf(plan), JSON.stringify({ schemaVersion: 1, ...rounds }));
}

function roundsFileOf(plan: string): string {
  return join(dirname(plan), "rounds.json");
}
