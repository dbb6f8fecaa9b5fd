import type { DiffLine, FileDiff, LineRange } from "@plandiff/core";
import type { HunkLayout } from "@plandiff/diff";
import type { RootContent } from "mdast";
import type { MdxJsxFlowElement, MdxJsxTextElement } from "mdast-util-mdx";
import type { FenceBody } from "./source/fence-body.ts";
import type { Span } from "./source/span.ts";

/** A JSX element in an MDX tree. */
export type Element = MdxJsxFlowElement | MdxJsxTextElement;

/** A note on some lines. */
export interface Annotation extends LineRange {
  body: RootContent[];
  /** Where its `lines` attribute is. */
  linesAttribute: Span;
}

interface BlockBase {
  /** Unique in the plan, and the same in every build. */
  id: string;
  node: Element;
  /** The document line of the opening tag. */
  line: number;
  fence: FenceBody;
  showLineNumbers: boolean;
  annotations: Annotation[];
}

/** A valid `<CodeDiff>`. */
export interface DiffBlock extends BlockBase {
  type: "diff";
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
  lines: DiffLine[];
}

/** A `<CodeDiff>` or a `<CodeSnippet>`. */
export type Block = DiffBlock | SnippetBlock;

/** The valid blocks of a document, in order. */
export interface Plan {
  /** A hash of the source that ignores its line endings. */
  revision: string;
  blocks: Block[];
  /** Diffs whose only fault is the lack of line numbers, which the code can supply. */
  unnumbered: DiffBlock[];
}
