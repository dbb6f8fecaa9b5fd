import { readFile } from "node:fs/promises";
import { join } from "node:path";
import {
  type DecodedText,
  decodeText,
  encodeText,
  errorReason,
  UsageError,
  writeAtomically,
} from "@plandiff/system";
import { agents, type HookedAgent } from "./agents.ts";
import { findProgram, isOnPath, usualProgram } from "./find-program.ts";
import instructions from "./instructions.md?raw";

export type { HookedAgent };

const frontMatter = `---
name: plandiff
description: Write an implementation plan whose diffs are checked against the code, have a person review it, and prove that the code matches it. Use when asked to plan a change, in plan mode, or to revise or implement such a plan.
---

`;

/** Gives a repository an agent's skill and hooks, where it lacks them, and says what was done. */
export async function installHooks(agent: HookedAgent, root: string): Promise<string[]> {
  const files = agents[agent];
  const { addHooks } = await import("./add-hooks.ts");
  // All that can be refused comes before the first write.
  const [settings, oldSkill] = [await read(root, files.settings), await read(root, files.skill)];
  const installed = findProgram(root);
  const program = installed ?? usualProgram;
  const commands = files.commands(program);
  const { text, changes } = addHooks(settings.text, files.settings, files.hooks, commands);
  if (changes.length > 0) {
    if (installed === undefined && !(await isOnPath())) {
      throw new UsageError(
        "a hook needs plandiff in this repository's node_modules or on the PATH. Install it, and run this again.",
      );
    }
    await write(root, files.settings, { ...settings, text });
  }
  const lines = changes.length > 0 ? [...changes] : [`${files.settings} has the hooks already.`];

  const skill = frontMatter + instructions.replaceAll(usualProgram, () => program);
  if (oldSkill.text === "") {
    await write(root, files.skill, { ...oldSkill, text: skill });
    lines.push(`Wrote ${files.skill}.`);
  } else if (oldSkill.text.replaceAll("\r\n", "\n") === skill) {
    lines.push(`${files.skill} is there already.`);
  } else {
    lines.push(`Kept ${files.skill}, which differs. To replace it, delete it and run this again.`);
  }
  return changes.length > 0 ? [...lines, files.nextStep] : lines;
}

/** A file that does not exist is empty. */
async function read(root: string, name: string): Promise<DecodedText> {
  const bytes = await readFile(join(root, name)).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return Buffer.alloc(0);
    throw new UsageError(`cannot read ${name}: ${errorReason(error)}`);
  });
  const decoded = decodeText(bytes);
  if ("text" in decoded) return decoded;
  throw new UsageError(`cannot read ${name}: ${decoded.error}. Save it as UTF-8.`);
}

function write(root: string, name: string, content: DecodedText): Promise<void> {
  return writeAtomically(join(root, name), encodeText(content)).catch((error: unknown) => {
    throw new UsageError(`cannot write ${name}: ${errorReason(error)}`);
  });
}
