import { UsageError } from "@plandiff/system";
import { applyEdits, modify } from "jsonc-parser";
import { asObject } from "../event.ts";
import type { Hook } from "./agents.ts";
import { isHookCommand } from "./hook-command.ts";

/** The hooks whose events do not yet run plandiff in a settings file. Throws if it is broken. */
export function missingHooks(text: string, hooks: readonly Hook[], name: string): Hook[] {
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

  return hooks.filter(({ event }) => {
    const { [event]: groups = [] } = asObject(events);
    if (!Array.isArray(groups)) return refuse(`its \`hooks.${event}\` is not a list`);
    const handlers = groups.flatMap((group) => asObject(group).hooks);
    return !handlers.some((handler) => isHookCommand(asObject(handler).command));
  });
}

/** Adds hooks to a settings file by editing its text, so that the rest keeps its layout. */
export function addHooks(text: string, hooks: readonly Hook[], command: string): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  let edited = text.trim() ? text : "{}\n";
  for (const { event, matcher, timeout, statusMessage } of hooks) {
    const group = { matcher, hooks: [{ type: "command", command, timeout, statusMessage }] };
    edited = applyEdits(edited, modify(edited, ["hooks", event, -1], group, { formattingOptions }));
  }
  return edited;
}
