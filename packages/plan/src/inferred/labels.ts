import type { Code } from "mdast";
import type { Plan } from "../model.ts";
import { createDocument, pointAt } from "../source/document.ts";
import type { Span } from "../source/span.ts";
import { childrenOf } from "../validate/nodes.ts";
import { outlineOf, type Part } from "./outline.ts";
import {
  mentionedFiles,
  type Named,
  readCaption,
  readItem,
  readLabel,
  readPath,
  saysOptional,
  type Verb,
  verbOf,
} from "./read-label.ts";

/** A file that a plan's prose names as one that will change. The path is as it was written. */
export interface FileLabel {
  path: string;
  verb?: Verb;
  /** The line, heading or table row that names it. */
  span: Span;
  line: number;
}

/** A fence that is no block and no list, so that nothing compares it with the code. */
export interface Sketch {
  node: Code;
  /** From the label that it is under, or from an info string such as `12:13:path`. */
  path?: string;
  startLine?: number;
  line: number;
}

/** A part of a plan, with what the labels say of it. */
export type LabelledPart = Part & {
  /** The files that this part names as changing. */
  named: Named[];
  /** The one file that this part is about, if that is clear. */
  under?: Named;
};

type Source = Pick<Plan, "source" | "tree">;

const aboutFiles = /^(?:[\w/-]+ ){0,3}files?\b(?:[\w /&()-]{0,30}):?$/i;
const aboutChange =
  /^files?:?$|chang|modif|creat|\bnew\b|\badd|delet|remov|updat|edit|touch|affect|impact/i;
/** What is named under such words is there to be read, and not changed. */
const aboutReading =
  /\b(?:references?|related|background|research|discoveries|root cause|findings|current (?:state|architecture)|out of scope|non-goals?|not (?:doing|to|chang|modif|touch)\w*|no changes?|unchanged|untouched|read.only|to (?:read|keep)|future|alternatives?|rollback)\b/i;
const unchanged =
  /\b(?:no (?:\w+ )?changes?|unchanged|not? (?:modif|touch)\w*|(?:for )?reference only|read.only\)|keep as.is)/i;
const aboutChanges = /^(?:(?:proposed|required|planned|code) )?changes(?: required)?:?$/i;
const saysCreate = /^(?:changes?: )?(?:create\b|new (?:file|module)\b)/i;
const aboutNew = /(?:^|\s|\()(?:create[sd]?|new)\b/i;
const testFile = /(?:^|[/._-])(?:tests?|specs?)[/._-]/;
const shellLanguage = /^(?:(?:ba|z)?sh|shell|console|powershell|text|mermaid)$/i;

/** The files that a plan's labels name, in order. A path in running prose is no label. */
export function fileLabels(plan: Source): FileLabel[] {
  const document = createDocument(plan.source);
  return labelledParts(plan).flatMap(({ named, span }) =>
    named.map(({ path, verb }) => {
      const { line } = pointAt(document, span.start);
      return { path, ...(verb && { verb }), span, line };
    }),
  );
}

/** Each fence that is no block and no list, in order. */
export function sketchesOf(plan: Source): Sketch[] {
  const document = createDocument(plan.source);
  return labelledParts(plan).flatMap((part) => {
    if (part.type !== "fence") return [];
    const { node, under, span } = part;
    const { line } = pointAt(document, span.start);
    return { node, line, ...(citation(node) ?? (under && { path: under.path })) };
  });
}

/** The labels that hold from some part on, up to a heading of `level` or the end of a list item. */
interface Scope {
  files: Named[];
  level: number;
  depth: number;
}

/** Reads the labels of a plan, and how far each one reaches. */
export function labelledParts(plan: Source): LabelledPart[] {
  let headings: Extract<Part, { type: "heading" }>[] = [];
  let leadIn: { text: string; depth: number } | undefined;
  let scope: Scope | undefined;
  let followsLabel = false;

  return outlineOf(plan).map((part, index, parts) => {
    if (part.type === "heading")
      headings = [...headings.filter(({ level }) => level < part.level), part];
    if (leadIn && (part.type === "heading" || (part.type !== "row" && part.depth <= leadIn.depth)))
      leadIn = undefined;
    const text = textOf(part);
    const title = leadIn?.text ?? headings.at(-1)?.text ?? "";
    const isAboveCode = isCode(parts[index + 1]);
    const files = filesOf(part, title, isAboveCode);
    // The plan's own title may have any words.
    const context = [...headings.filter(({ level }) => level > 1), ...(leadIn ? [leadIn] : [])];
    const isRead = unchanged.test(text) || context.some((each) => isForReading(each.text));
    if (part.type === "line" && files.length === 0 && /^[^.`]{1,60}:$/.test(text)) leadIn = part;

    if (scope && endsScope(scope, part)) scope = undefined;
    if (files.length > 0) {
      const others = followsLabel && part.type !== "heading" ? (scope?.files ?? []) : [];
      const isAlone = isAboveCode && part.depth === 0 && (parts[index - 1]?.depth ?? 0) > 0;
      scope = {
        files: [...(isAlone ? [] : others), ...files],
        level: headings.at(-1)?.level ?? 6,
        depth: isAboveCode || !readLabel(text).length ? part.depth : 0,
      };
    } else if (scope && mentionedFiles(text).some((file) => !isAmong(file, scope?.files ?? []))) {
      // The prose has moved on to another file, or may have.
      scope = undefined;
    }
    followsLabel = files.length > 0 && part.type !== "heading";
    const [only] =
      new Set(scope?.files.map(({ path }) => path)).size === 1 ? (scope?.files ?? []) : [];
    const under = only && (part.type !== "fence" || mayHold(only, part.node)) ? only : undefined;
    const next = parts[index + 1];
    const around = [title, text, next?.type === "line" && !next.startsItem ? next.text : ""];
    const named = files.map((file) => withWordsAround(file, around));
    return { ...part, named: isRead ? [] : named, under };
  });
}

/** The fence of a sketch, or of a Markdown diff that names no file. */
export function codeOf(part: Part): Code | undefined {
  if (part.type === "fence") return part.node;
  const isUnnamed =
    part.type === "block" &&
    part.node.name === "CodeDiff" &&
    part.node.data?.markdownFence &&
    !part.node.attributes.some((each) => "name" in each && each.name === "file");
  const [code] = isUnnamed ? childrenOf(part.node) : [];
  return code?.type === "code" ? code : undefined;
}

/** Whether a part is a fence that may show a change to a file, although it names none. */
export function isCodeSketch(part: LabelledPart): boolean {
  const lang = codeOf(part)?.lang;
  return (
    codeOf(part) !== undefined &&
    (part.under !== undefined || (!!lang && !shellLanguage.test(lang)))
  );
}

function isCode(part: Part | undefined): boolean {
  return part?.type === "fence" || (part?.type === "block" && part.node.name === "CodeDiff");
}

/** A label such as `File:` has no verb, but its heading or the line below it may say that it is new. */
function withWordsAround(file: Named, around: string[]): Named {
  if (file.verb) return file;
  const isCreated = around.some((words) => saysCreate.test(words));
  const mayBeNew = testFile.test(file.path) || around.some((words) => aboutNew.test(words));
  return { ...file, verb: isCreated ? "create" : undefined, mayBeNew: file.mayBeNew || mayBeNew };
}

function isForReading(title: string): boolean {
  return aboutReading.test(title.replace(/`[^`]*`/g, ""));
}

function textOf(part: Part): string {
  if (part.type === "row") return part.cells.join(" | ");
  return "text" in part ? part.text : "";
}

function endsScope({ level, depth }: Scope, part: Part): boolean {
  if (part.type === "heading") return part.level <= level;
  const startsNextItem = part.type === "line" && part.startsItem && part.depth === depth;
  return part.type === "rule" || startsNextItem || (part.type === "line" && part.depth < depth);
}

function filesOf(part: Part, title: string, isAboveCode: boolean): Named[] {
  const isFileSection = aboutFiles.test(title) && aboutChange.test(title);
  const verb = isFileSection ? verbOf(title.replace(/\bchanged?\b/i, "")) : undefined;
  if (part.type === "row") return filesOfRow(part, isFileSection, verb);
  if (part.type !== "heading" && part.type !== "line") return [];
  const { text } = part;
  const labelled = readLabel(text);
  if (labelled.length > 0) return labelled;
  if (part.type === "heading") {
    const leading = readItem(text, verb);
    return leading.length > 0
      ? leading
      : mentionedFiles(text).map((file) => ({ ...file, isDoubtful: !file.path.includes("/") }));
  }
  if ((isFileSection || aboutChanges.test(title)) && part.startsItem) return readItem(text, verb);
  if (!isAboveCode)
    return isFileSection || (part.depth === 0 && part.isBold) ? readCaption(text) : [];
  const place = /^in (?=.*\b(?:add|replace|change|update|remove|delete|insert|append)\b)/i.exec(
    text,
  );
  return place ? readItem(text.slice(place[0].length)) : readCaption(text);
}

function filesOfRow(
  { header, cells }: Extract<Part, { type: "row" }>,
  isFileSection: boolean,
  verb: Verb | undefined,
): Named[] {
  const column = header.findIndex((name) => /^(?:\w+ )?(?:files?|path)(?: \w+)?$/i.test(name));
  const isOfChanges = header.some((name) =>
    /^(?:action|changes?|operation|what changes)\b/i.test(name),
  );
  if (column < 0 || !(isFileSection || isOfChanges)) return [];
  const word = cells.find((cell) => /^\w+$/.test(cell) && verbOf(cell));
  const isOptional = cells.some((cell) => saysOptional.test(cell));
  return readItem(cells[column] ?? "", word ? verbOf(word) : verb).map((file) => ({
    ...file,
    isOptional,
  }));
}

function isAmong({ path }: Named, files: Named[]): boolean {
  return files.some((file) => `/${file.path}`.endsWith(`/${path}`));
}

/** A command to run, or its output, often stands under a label without being part of the file. */
function mayHold({ path }: Named, { lang }: Code): boolean {
  return !shellLanguage.test(lang ?? "") || /\.(?:sh|bash|zsh|ps1)$/.test(path);
}

function citation({ lang, meta }: Code): Named | undefined {
  const [, line, path] = /^(\d+):\d+:(.+)$/.exec(meta ? `${lang} ${meta}` : (lang ?? "")) ?? [];
  return path ? { path: readPath(path)?.path ?? path, startLine: Number(line) } : undefined;
}
