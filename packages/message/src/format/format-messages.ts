import type { ChangeSummary, Snapshot } from "@plandiff/core";
import { cutText, fitText, truncated } from "./chat-text.ts";
import { partOfFile, separator, wholeFiles } from "./diff-section.ts";
import { fileEntries } from "./file-entries.ts";

/** A change that could not be collected. */
export interface SkippedChange {
  skipped: "too-large" | "too-slow" | "failed";
  summary?: ChangeSummary;
}

/** The change to show in a message. A `Snapshot` fits this type. */
export type ChatChange = Pick<Snapshot, "files" | "summary"> | SkippedChange;

/** What to put into messages. */
export interface FormatOptions {
  text: string;
  change?: ChatChange;
  /** The most UTF-16 units in a message. */
  limit: number;
  /** Lines of a `.gitignore`. The files that they match are named, without their content. */
  exclude?: readonly string[];
}

/** Below this, a message has no room for a truncation mark and some text. */
export const minLimit = 50;

const causes: Record<SkippedChange["skipped"], string> = {
  "too-large": "The diff was too large to send",
  "too-slow": "The diff was too slow to collect",
  failed: "The diff could not be collected",
};

/** Formats the text and the change as at most two messages, or none if both are empty. */
export function formatMessages({ text, change, limit, exclude = [] }: FormatOptions): string[] {
  if (!Number.isInteger(limit) || limit < minLimit) {
    throw new RangeError(`The limit must be a whole number of at least ${minLimit}.`);
  }
  const reply = fitText(text, limit);
  // Nothing follows a text that was cut, even where the cut has left room.
  const room = reply.endsWith(truncated) ? 0 : limit - (reply === "" ? 0 : reply.length + 2);
  const together = (section: string): string[] => [
    reply === "" ? section : `${reply}\n\n${section}`,
  ];
  const apart = (...sections: string[]): string[] =>
    [reply, ...sections].filter((part) => part !== "");

  if (change && "skipped" in change) {
    const summary = change.summary ? `: ${change.summary.text}` : "";
    const section = cutText(`${separator}\n${causes[change.skipped]}${summary}.`, limit);
    return section.length <= room ? together(section) : apart(section);
  }
  if (!change || change.files.length === 0) return apart();

  const entries = fileEntries(change.files, exclude);
  const beside = wholeFiles(entries, change.summary, room);
  const alone = wholeFiles(entries, change.summary, limit);
  // Use a second message if it would show code and the first has room only for file names.
  if (beside && (beside.showsCode || !alone?.showsCode)) return together(beside.text);
  return apart(alone?.text ?? partOfFile(entries, change.summary, limit));
}
