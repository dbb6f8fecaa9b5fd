import { UsageError } from "@plandiff/system";
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import { asObject } from "../event.ts";
import type { Hook } from "./agents.ts";
import { type Commands, isHookCommand, isOutdated } from "./hook-command.ts";

/**
 * Adds the hooks that a settings file lacks, and replaces outdated commands. It edits the text, so
 * that the rest keeps its layout, and says what it did. Throws if the file is broken.
 */
export function addHooks(
  text: string,
  name: string,
  hooks: readonly Hook[],
  commands: Commands,
): { text: string; changes: string[] } {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  let edited = text.trim() ? text : "{}\n";
  const set = (path: JSONPath, value: unknown): void => {
    edited = applyEdits(edited, modify(edited, path, value, { formattingOptions }));
  };
  const changes: string[] = [];
  for (const { event, matcher, timeout, statusMessage } of hooks) {
    const ours = handlersOf(text, event, name).filter(({ fields }) =>
      isHookCommand(fields.command),
    );
    if (ours.length === 0) {
      const handler = { type: "command", ...commands, timeout, statusMessage };
      set(["hooks", event, -1], { matcher, hooks: [handler] });
      changes.push(`Added a ${event} hook to ${name}.`);
    }
    for (const { path, fields } of ours.filter(({ fields }) => isOutdated(fields.command))) {
      set([...path, "command"], commands.command);
      if (commands.commandWindows && !fields.commandWindows)
        set([...path, "commandWindows"], commands.commandWindows);
      changes.push(`Updated the ${event} hook's command in ${name}.`);
    }
  }
  return { text: edited, changes };
}

function handlersOf(
  text: string,
  event: string,
  name: string,
): { path: JSONPath; fields: Record<string, unknown> }[] {
  const refuse = (reason: string): never => {
    throw new UsageError(`cannot add hooks to ${name}: ${reason}. Nothing was changed.`);
  };
  let settings: unknown;
  try {
    settings = JSON.parse(text.trim() || "{}");
  } catch (error) {
    refuse(`it is not JSON (${(error as Error).message})`);
  }
  const isObject = (value: unknown): boolean => asObject(value) === value && !Array.isArray(value);
  if (!isObject(settings)) refuse("it is not a JSON object");
  const { hooks: events = {} } = asObject(settings);
  if (!isObject(events)) refuse("its `hooks` is not an object");

  const { [event]: groups = [] } = asObject(events);
  if (!Array.isArray(groups)) return refuse(`its \`hooks.${event}\` is not a list`);
  return groups.flatMap((group, groupIndex) => {
    const { hooks: handlers } = asObject(group);
    return (Array.isArray(handlers) ? handlers : []).map((handler, index) => ({
      path: ["hooks", event, groupIndex, "hooks", index],
      fields: asObject(handler),
    }));
  });
}
