import { type AccessMode, describeAccess, fitChange, mentionsAny, truncate } from "@plandiff/agent";
import { secretPaths, titleOf } from "@plandiff/core";
import type { Omitted, Scope, StoredSnapshot, Turn } from "../protocol.ts";

const changeBudget = 120_000;
const notesBudget = 16_000;
const historyBudget = 60_000;

/** The prompt for a thread's last turn. It repeats earlier turns, as each call is a new session. */
export function chatPrompt(
  snapshot: StoredSnapshot,
  { scope, turns }: { scope: Scope; turns: readonly Turn[] },
  accessMode: AccessMode,
): { prompt: string; omitted?: Omitted } {
  const isInScope = ({ path }: { path: string }): boolean =>
    scope.type === "review" || path === scope.path;
  const topic =
    scope.type === "file" ? `the file ${JSON.stringify(scope.path)} in` : "the whole of";
  const mentionsExcluded = mentionsAny(snapshot.files.filter((file) => file.agentExcluded));
  // A pull request's title or a branch's name may mention an excluded file.
  const title = mentionsExcluded(titleOf(snapshot)) ? "" : `: ${JSON.stringify(titleOf(snapshot))}`;
  const change = fitChange(snapshot.files, {
    isExcluded: (file) => file.agentExcluded,
    detailed: snapshot.files.filter(isInScope),
    budget: changeBudget,
    fileBudget: scope.type === "file" ? changeBudget : undefined,
  });
  const earlier = history(turns);
  const prompt = [
    `Answer a reviewer's question about ${topic} this change${title}.`,
    "Be brief and exact, cite paths and line numbers, and say so when you cannot tell. Write plain paragraphs with `backticks` around code, and no other Markdown.",
    describeAccess(accessMode),
    change.text,
    ...section(
      "Notes that the reviewer sees, which may be wrong:",
      notes(snapshot, isInScope, mentionsExcluded),
    ),
    ...section("The conversation so far:", earlier.lines),
    `The question:\n${turns.at(-1)?.question}`,
  ].join("\n\n");
  const omitted = { files: change.cutFiles, turns: earlier.dropped };
  return { prompt, omitted: omitted.files + omitted.turns > 0 ? omitted : undefined };
}

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [[title, ...lines].join("\n")];
}

function notes(
  { files, notes }: StoredSnapshot,
  isInScope: (file: { path: string }) => boolean,
  mentionsExcluded: (text: string) => boolean,
): string[] {
  const excluded = new Set(files.filter((file) => file.agentExcluded).map(({ path }) => path));
  const secret = secretPaths(files);
  const written = [
    // A summary that a person wrote may describe an excluded file without naming it.
    ...(notes.summary && excluded.size === 0 ? [{ summary: notes.summary }] : []),
    ...notes.files
      .filter((file) => !excluded.has(file.path) && !secret.has(file.path) && isInScope(file))
      .filter(
        ({ note = "", annotations }) =>
          ![note, ...annotations.map(({ text }) => text)].some(mentionsExcluded),
      ),
  ];
  const text = written.map((each) => JSON.stringify(each)).join("\n");
  return text ? [truncate(text, notesBudget)] : [];
}

function history(turns: readonly Turn[]): { lines: string[]; dropped: number } {
  const lines = turns
    .filter((turn) => turn.status === "answered")
    .map(({ question, answer }) => JSON.stringify({ question, answer }));
  let left = historyBudget;
  const lastDropped = lines.findLastIndex((line) => {
    left -= line.length;
    return left < 0;
  });
  const dropped = lastDropped + 1;
  const notice = dropped > 0 ? ["[Earlier turns are left out.]"] : [];
  return { lines: [...notice, ...lines.slice(dropped)], dropped };
}
