import { posix } from "node:path";
import { titleOf } from "@plandiff/diff";
import { cut } from "../agent/agent-text.ts";
import { describeAccess, describeChange } from "../agent/describe-change.ts";
import type { AccessMode, Scope, StoredSnapshot, Turn } from "../protocol.ts";

const changeBudget = 120_000;
const notesBudget = 16_000;
const historyBudget = 60_000;

/** The prompt for a thread's last turn. Each call is a new session, so the earlier turns go along. */
export function chatPrompt(
  snapshot: StoredSnapshot,
  { scope, turns }: { scope: Scope; turns: readonly Turn[] },
  accessMode: AccessMode,
): string {
  const isInScope = ({ path }: { path: string }): boolean =>
    scope.type === "review" || path === scope.path;
  const topic =
    scope.type === "file" ? `the file ${JSON.stringify(scope.path)} in` : "the whole of";
  return [
    `Answer a reviewer's question about ${topic} this change: ${JSON.stringify(titleOf(snapshot))}.`,
    "Be brief and exact, cite paths and line numbers, and say so when you cannot tell. Write plain paragraphs with `backticks` around code, and no other Markdown.",
    describeAccess(accessMode),
    describeChange(snapshot.files, {
      isExcluded: (file) => file.agentExcluded,
      detailed: snapshot.files.filter(isInScope),
      budget: changeBudget,
      fileBudget: scope.type === "file" ? changeBudget : undefined,
    }),
    ...section("Notes that the reviewer sees, which may be wrong:", notes(snapshot, isInScope)),
    ...section("The conversation so far:", history(turns)),
    `The question:\n${turns.at(-1)?.question}`,
  ].join("\n\n");
}

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [[title, ...lines].join("\n")];
}

/** Notes may have been written with sight of a file that is now excluded, and speak of it. */
function notes(
  { files, notes }: StoredSnapshot,
  isInScope: (file: { path: string }) => boolean,
): string[] {
  const excluded = files.filter((file) => file.agentExcluded);
  const names = excluded.flatMap(({ path, oldPath = path }) => [path, oldPath]);
  const shown = new Set(files.filter((file) => !file.agentExcluded).map(({ path }) => path));
  const written = [
    ...(notes.summary && excluded.length === 0 ? [{ summary: notes.summary }] : []),
    ...notes.files.filter((file) => shown.has(file.path) && isInScope(file)),
  ];
  const quoted = [
    ...new Set(names.map((name) => JSON.stringify(posix.basename(name)).slice(1, -1))),
  ];
  const text = written
    .map((each) => JSON.stringify(each))
    .filter((line) => !quoted.some((name) => line.includes(name)))
    .join("\n");
  return text ? [cut(text, notesBudget)] : [];
}

function history(turns: readonly Turn[]): string[] {
  const lines = turns
    .filter((turn) => turn.status === "answered")
    .map(({ question, answer }) => JSON.stringify({ question, answer }));
  let left = historyBudget;
  const lastDropped = lines.findLastIndex((line) => {
    left -= line.length;
    return left < 0;
  });
  return lastDropped < 0
    ? lines
    : ["[Earlier turns are left out.]", ...lines.slice(lastDropped + 1)];
}
