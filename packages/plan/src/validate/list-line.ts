import { type Finding, quote } from "@plandiff/core";
import { unquotePath } from "@plandiff/diff";
import type { ListEntry } from "../model.ts";

/** What a line of a list says. */
export type EntryContent = Pick<ListEntry, "letter" | "path" | "note">;

/** Why a line is no entry. `repaired` are the lines that its author must have meant. */
export interface BadLine {
  finding: Finding;
  repaired?: string[];
}

const bullet = /^(?:[-*•]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?(?!#(?:\s|$))(?=\S)/;
const letterPrefix = /^([AMD]):?(?:\s+|$)/i;
const quotedPath = /^(?:"(?:[^"\\]|\\.)*"|`[^`]*`|'[^']*')(?=$|[\s:,])/;
const noteMark = /(?:^|\s)#(?:\s|$)/;
/** The end of a word that is a whole path, where more words follow. */
const endOfPath = /(?<=\.[a-z]\w{0,9}|[/*])(?=[:,;]?\s)|\t|\s\s|:\s/i;
const letterWords = [
  ["A", /^(?:\?\?|\+|AM|(?:add(?:ed)?|create[d]?|new file|new):?)\s+/i],
  ["M", /^(?:~|MM|(?:modify|modified|edit(?:ed)?|change[d]?|update[d]?):?)\s+/i],
  ["D", /^(?:delete[d]?|remove[d]?):?\s+/i],
] as const;
const rename = /^(?:(?:R\d*|[Rr]enamed?:?|[Mm]oved?:?)\s+)?(\S+)(?:\s+(?:->|=>|→)\s+|\t)(\S+)$/;

/** Reads a trimmed line of a `files` fence. An empty line or a comment gives nothing. */
export function readListLine(line: string): EntryContent | BadLine | undefined {
  if (/^(?:#+(?:\s|$)|$)/.test(line)) return undefined;
  const text = line.replace(bullet, "");
  const [prefix = "", written] = letterPrefix.exec(text) ?? [];
  const letter = written?.toUpperCase() as ListEntry["letter"];
  const rest = text.slice(prefix.length);
  const [quoted = ""] = quotedPath.exec(rest) ?? [];
  const mark = noteMark.exec(rest.slice(quoted.length));
  const noteStart = mark ? quoted.length + mark.index : rest.length;
  const name = rest.slice(0, noteStart).trimEnd();
  const note = rest.slice(noteStart).trim().slice(1).trim();

  const mistake =
    name === quoted ? undefined : findMistake(prefix, name, quoted, rest.slice(name.length));
  if (mistake) return mistake;
  const path = quoted.startsWith('"') ? unquotePath(quoted) : quoted ? quoted.slice(1, -1) : name;
  if (path.trim() === "") return badLine(line, "a path", "For example, `M src/queue.ts  # Why.`");
  return (
    refusePath(path) ?? { ...(letter && { letter }), path: normalPath(path), ...(note && { note }) }
  );
}

/** Writes an entry as a line that reads back the same. */
export function formatEntry({ letter, path, note }: EntryContent): string {
  const line = (name: string): string =>
    `${letter ? `${letter} ` : ""}${name}${note ? `  # ${note}` : ""}`;
  const plain = readListLine(line(path).trim());
  if (plain && "path" in plain && plain.path === path && !/[\r\n`]|^~~~/.test(path))
    return line(path);
  const escaped = path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r");
  return line(`"${escaped}"`);
}

/** Almost any text can be a file's name, so this looks for text that was meant as something else. */
function findMistake(
  prefix: string,
  name: string,
  quoted: string,
  note: string,
): BadLine | undefined {
  const bad = (expected: string, hint: string, repaired?: string[]): BadLine => ({
    ...badLine(name, expected, `${hint} If this is the file's real name, put it in quotes.`),
    repaired,
  });
  const [, from, to] = /^[RrMm]\S*\s|->|=>|→/.test(name) ? (rename.exec(name) ?? []) : [];
  if (from && to && /[./]/.test(from)) {
    const hint = "List a rename as a `D` of the old path and an `A` of the new one.";
    return bad("one path", hint, [`D ${from}`, `A ${to}${note}`]);
  }
  const word = prefix ? undefined : letterWords.find(([, pattern]) => pattern.test(name));
  if (word || (!prefix && /^[A-Z]\d*\s/.test(name))) {
    // `New folder/a.txt` may well be a name, so only a mark or a colon makes the word certain.
    const isClear = word && /^(?:\S{1,2}|[a-z ]+:)\s/i.test(name);
    return bad(
      "`A`, `M`, `D` or nothing before the path",
      "The letters stand for added, modified and deleted.",
      isClear ? [`${word[0]} ${name.replace(word[1], "")}${note}`] : undefined,
    );
  }
  const end = quoted.length || name.search(endOfPath);
  if (end > 0) {
    const [, words] =
      /^(?::|\s*(?:[-–—]+\s|\/\/|#)|\s+(?=\(.*\)$))\s*(.+)/.exec(name.slice(end)) ?? [];
    return bad(
      "one path, and any note after ` # `",
      "Give each path a line of its own.",
      words ? [`${prefix}${name.slice(0, end)}  # ${words}${note}`] : undefined,
    );
  }
  if (name.includes("\\")) {
    const repaired = `${prefix}${name.replaceAll("\\", "/")}${note}`;
    return bad("`/` between the names", "That holds on Windows too.", [repaired]);
  }
  if (/^!|\{[^{},]*,[^{}]*\}|^(?:\.{3}|…)$|^[│├└]|[,;]$/.test(name)) {
    return bad("a whole path, in which only `*` and `**` are special", "Write each path out.");
  }
  return undefined;
}

function badLine(text: string, expected: string, hint: string): BadLine {
  return {
    finding: { rule: "list-entry", message: `Found ${quote(text)}, expected ${expected}`, hint },
  };
}

function refusePath(path: string): BadLine | undefined {
  const names = path.toLowerCase().split("/");
  const reason =
    (/^(?:~?\/|[a-z]:\/)/i.test(path) && "is absolute") ||
    (names.includes("..") && "has `..` in it") ||
    (names.includes(".git") && "is inside `.git`") ||
    (path.includes("\0") && "holds a NUL character");
  if (!reason) return undefined;
  const message = `Found ${quote(path)}, which ${reason}, expected a path to a file of the repository, from its root`;
  return { finding: { rule: "outside-repository", message } };
}

function normalPath(path: string): string {
  const names = path.split("/").filter((name) => name !== "" && name !== ".");
  if (names.length === 0) return "**";
  return names.join("/") + (/\/\.?$/.test(path) ? "/" : "");
}
