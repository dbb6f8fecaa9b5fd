import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { allBlocks, componentAttributes, lineStart, type Span } from "@plandiff/plan";
import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionParams,
  InsertTextFormat,
} from "vscode-languageserver/node";
import { type Analysis, toOffset, toRange } from "./analysis.ts";
import { typedPath } from "./lists.ts";

/** The characters after which an editor asks for completions without being told to. */
export const triggerCharacters = [" ", '"', "'", "/"];

// A tag that is being typed does not parse, so these read the text.
const tagName = /^<(\w+)(?=\s)/;
const fenceOpening = /^[ \t>]*(?:`{3,}|~{3,})diff(?=[ \t])/;
const attribute = /\s+(\w+)(?:=(?:"[^"\n]*"|'[^'\n]*'|\{[^{}]*\}))?(?=[\s/>]|$)/gy;
const unfinished = /^\s+(?<name>\w*)(?:=(?:"(?<double>[^"\n]*)|'(?<single>[^'\n]*)))?$/;

/** Completes an attribute's name, a `side`, or the next name in a `file` path or in a list. */
export async function completions(
  analysis: Analysis,
  { position }: CompletionParams,
  hasSnippets: boolean,
): Promise<CompletionItem[]> {
  const { source } = analysis.plan;
  const cursor = toOffset(analysis, position);

  /** Replaces what is typed of a word, and the rest of it after the cursor. */
  const replacing = (length: number, rest: RegExp) => {
    const after = rest.exec(source.slice(cursor))?.[0] ?? "";
    const span: Span = { start: cursor - length, end: cursor + after.length };
    return (item: CompletionItem, newText = item.label): CompletionItem => ({
      ...item,
      textEdit: { range: toRange(analysis, span), newText },
    });
  };

  const completePath = async (path: string): Promise<CompletionItem[]> => {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const offer = replacing(path.length - folder.length, /^[^\s/"'>]*\/?/);
    return (await entriesOf(analysis.repo, folder)).map((item) => offer(item));
  };

  const listed = typedPath(source, cursor);
  if (listed !== undefined) return completePath(listed);
  const tag = tagAt(analysis, cursor);
  if (!tag) return [];
  const written = [...source.slice(tag.start).matchAll(attribute)];
  const endOf = (match: RegExpExecArray): number => tag.start + match.index + match[0].length;
  const last = written.findLast((match) => endOf(match) < cursor);
  const typed = unfinished.exec(source.slice(last ? endOf(last) : tag.start, cursor))?.groups;
  if (!typed) return [];
  const { name = "", double, single } = typed;
  const value = double ?? single;

  if (value === undefined) {
    const offer = replacing(name.length, /^\w*/);
    const hasValue = /^\w*=/.test(source.slice(cursor));
    const taken = new Set(written.map(([, other]) => other).filter((other) => other !== name));
    const unused = Object.entries(tag.rules).filter(([label]) => !taken.has(label));
    return unused.map(([label, rule]) => {
      const item = { label, kind: CompletionItemKind.Property };
      if (rule.type === "flag") return offer(item);
      const described = { ...item, detail: rule.expected };
      if (hasValue || !hasSnippets) return offer(described);
      return offer({ ...described, insertTextFormat: InsertTextFormat.Snippet }, `${label}="$1"`);
    });
  }
  if (!Object.hasOwn(tag.rules, name)) return [];
  if (name === "side") {
    const offer = replacing(value.length, /^\w*/);
    return ["old", "new"].map((label) => offer({ label, kind: CompletionItemKind.EnumMember }));
  }
  return name === "file" ? completePath(value) : [];
}

/** The attributes that the tag or fence at an offset takes, and where its own begin. */
function tagAt({ plan }: Analysis, offset: number) {
  const { source, format } = plan;
  const isMarkdown = format === "markdown";
  const from = isMarkdown ? lineStart(source, offset) : source.lastIndexOf("<", offset - 1);
  const opening = (isMarkdown ? fenceOpening : tagName).exec(source.slice(from, offset));
  const name = opening?.[1] ?? "CodeDiff";
  const rules = Object.hasOwn(componentAttributes, name) && componentAttributes[name];
  const isCode = allBlocks(plan).some(
    ({ fence }) => fence.span.start < lineStart(source, offset) && offset < fence.span.end,
  );
  return opening && rules && !isCode ? { rules, start: from + opening[0].length } : undefined;
}

async function entriesOf(repo: string, folder: string): Promise<CompletionItem[]> {
  // No path of a plan may lead there.
  const isRefused = (name: string): boolean => name === ".." || name === ".git";
  if (folder.startsWith("/") || folder.split(/[/\\]/).some(isRefused)) return [];
  const entries = await readdir(join(repo, folder), { withFileTypes: true }).catch(() => []);
  return entries
    .filter(({ name }) => !isRefused(name))
    .map((entry) =>
      entry.isDirectory()
        ? { label: `${entry.name}/`, kind: CompletionItemKind.Folder }
        : { label: entry.name, kind: CompletionItemKind.File },
    );
}
