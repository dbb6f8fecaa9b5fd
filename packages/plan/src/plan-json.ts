import type { DiffLine, FileDiff, LineRange } from "@plandiff/core";
import { identifyBlocks, planRevision } from "./block-ids.ts";
import type { Block, ListEntry, Plan } from "./model.ts";

/** A `<CodeDiff>` or a `<CodeSnippet>` as plain data. */
export type BlockData = {
  /** The id of its figure on a page. */
  id: string;
  /** The line of its opening tag. */
  line: number;
  showLineNumbers: boolean;
  annotations: LineRange[];
} & (
  | ({ type: "diff"; file: string; showLineCounts: boolean } & FileDiff)
  | {
      type: "snippet";
      file?: string;
      language?: string;
      startLine: number;
      lines: DiffLine[];
      /** The lines that its fence marks, of which the first is 1. */
      marks?: number[];
    }
);

/** A `<FileChanges>` as plain data. */
export interface ListData {
  /** The line of its opening tag. */
  line: number;
  entries: Omit<ListEntry, "span">[];
}

/** A plan as `build --format json` prints it. */
export function planModel(plan: Plan): {
  schemaVersion: 1;
  revision: string;
  blocks: BlockData[];
  lists: ListData[];
} {
  const revision = planRevision(plan);
  const blocks = identifyBlocks(plan, revision).map(({ block, id }) => blockData(block, id));
  const lists = plan.lists.map(({ line, entries }) => ({
    line,
    entries: entries.map(({ span: _, ...entry }) => entry),
  }));
  return { schemaVersion: 1, revision, blocks, lists };
}

function blockData(block: Block, id: string): BlockData {
  const { line, showLineNumbers } = block;
  const annotations = block.annotations.map(({ side, start, end }) => ({ side, start, end }));
  if (block.type === "diff") {
    const { type, file, showLineCounts, diff } = block;
    return { type, id, line, file, showLineNumbers, showLineCounts, ...diff, annotations };
  }
  const { type, file, language, startLine, lines } = block;
  const marks = block.marks?.lines;
  return { type, id, line, file, showLineNumbers, language, startLine, lines, marks, annotations };
}
