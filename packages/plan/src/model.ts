import type { DiffLine, FileDiff, LineRange, Problem, Side } from "@plandiff/core";
import type { HunkLayout } from "@plandiff/diff";
import type { Nodes, Root, RootContent } from "mdast";
import type { Element } from "./source/element.ts";
import type { FenceBody } from "./source/fence-body.ts";
import type { Span } from "./source/span.ts";

/** The syntax that a plan is written in. */
export type PlanFormat = "mdx" | "markdown";

/** What an element records when it stands for a `diff` or `files` fence in Markdown. */
export interface MarkdownFence {
  /** Where each of the element's attributes is written. */
  attributes: Span[];
  /** Names the HTML that may hide it. */
  hiddenBy?: string;
}

declare module "mdast" {
  interface Data {
    markdownFence?: MarkdownFence;
  }
}

/** What an author says about some lines of a block. */
export interface Annotation extends LineRange {
  node: Element;
  body: RootContent[];
  /** Where its `lines` attribute is. */
  linesAttribute: Span;
}

/** An annotation that names its lines by their text, which `verify --fix` turns into numbers. */
export interface TextAnnotation {
  on: Span & { value: string };
  through?: Span & { value: string };
  side?: Side;
}

interface BlockBase {
  node: Element;
  /** The lines of the opening and the closing tag. */
  line: number;
  endLine: number;
  fence: FenceBody;
  showLineNumbers: boolean;
  annotations: Annotation[];
  /** Each is an error, so a valid block has none. */
  textAnnotations: TextAnnotation[];
}

/** A valid `<CodeDiff>`, or a diff fence in Markdown. */
export interface DiffBlock extends BlockBase {
  type: "diff";
  /** Empty for a Markdown fence that names no file. */
  file: string;
  showLineCounts: boolean;
  diff: FileDiff;
  /** Where each hunk is in the fence. */
  layout: HunkLayout[];
}

/** A valid `<CodeSnippet>`. Its lines are context with a `newLine`. */
export interface SnippetBlock extends BlockBase {
  type: "snippet";
  file?: string;
  language?: string;
  startLine: number;
  /** Where its `startLine` attribute is, if it has one. */
  startLineAttribute?: Span;
  /** The `{2,4-5}` on its fence, and the lines that it marks, in order. The fence's first is 1. */
  marks?: Span & { lines: number[] };
  lines: DiffLine[];
}

/** A `<CodeDiff>` or a `<CodeSnippet>`. */
export type Block = DiffBlock | SnippetBlock;

/** A line of a list: a file that the plan leaves to prose, or a pattern for several. */
export interface ListEntry {
  /** Promises that the file, or some file that matches, is added, modified or deleted. */
  letter?: "A" | "M" | "D";
  /** From the repository's root, with no quotes and no `./`. */
  path: string;
  note?: string;
  /** Where the entry is in the plan. */
  line: number;
  span: Span;
}

/** A `<FileChanges>`, or a `files` fence in Markdown. */
export interface FileList {
  node: Element;
  /** The lines of the opening and the closing tag. */
  line: number;
  endLine: number;
  fence: FenceBody;
  entries: ListEntry[];
}

/** A drawing of a Mermaid fence. Its colours are `--pele-*` properties. */
export interface Diagram {
  svg: string;
  width: number;
  height: number;
}

/** What a standalone page shows in place of some nodes of the tree. */
export interface Pictures {
  diagrams: Map<Nodes, Diagram>;
  /** The `data:` URL of each local image. */
  images: Map<Nodes, string>;
  /** The paths at which images were looked for. */
  files: string[];
}

/** A plan that has been read. Verifying and rendering both start from this. */
export interface Plan {
  /** The text, without its byte order mark. Every offset counts in this. */
  source: string;
  format: PlanFormat;
  tree: Root;
  /** In reading order. */
  problems: Problem[];
  /** The blocks that have no error, in order. */
  blocks: Block[];
  /**
   * The blocks that have an error but can still be compared with the code, because their file and
   * lines are clear. For example, the error may be in an annotation.
   */
  flawed: Block[];
  /** The diffs whose file is clear, but whose fence has an error that the code may settle. */
  malformed: DiffBlock[];
  /** The lists of files, in order. A line that has an error gives no entry. */
  lists: FileList[];
  /** Present if the plan was read as a standalone page. */
  pictures?: Pictures;
}

/** A block without its position, as `readCodeDiff` and `readCodeSnippet` return it. */
export type BlockContent<Kind extends Block> = Omit<Kind, "line" | "endLine">;
