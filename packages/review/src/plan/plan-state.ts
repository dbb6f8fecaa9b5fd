import type { BlockState } from "@plandiff/api";
import type { Rule, Severity } from "@plandiff/core";
import type { Gap } from "@plandiff/diff";
import type { Versioned } from "../protocol.ts";

/** A problem, as the page shows it. */
export interface ShownProblem {
  rule: Rule;
  severity: Severity;
  line: number;
  column: number;
  message: string;
  hint?: string;
  /** Its source line, cut to the part that matters. */
  excerpt?: { before: string; marked: string; after: string };
}

/** What is known about one diff, snippet or listed file of the page. */
export interface FigureReport {
  id: string;
  /** Absent for a snippet that names no file, and while the code cannot be read. */
  standing?: Pick<BlockState, "type" | "state" | "reason">;
  problems: ShownProblem[];
  /** Absent for a snippet. */
  diff?: {
    /** Changes whenever the lines around it do. */
    key: string;
    gaps: Gap[];
    /** The page has only its caption, since it starts folded. */
    isDeferred: boolean;
  };
}

/** The last save that could be rendered, beside the code as it is now. */
export interface PlanPage {
  title: string;
  html: string;
  figures: FigureReport[];
  /** The warnings that lie outside every figure. */
  warnings: ShownProblem[];
}

/** All that the page shows of a plan. */
export interface PlanState extends Versioned {
  name: string;
  /** The folder whose code the plan is checked against. */
  repository: { name: string; root: string };
  /** What a verdict on this page is for. */
  revision: string;
  /** Absent until a save is good. */
  page?: PlanPage;
  /** The problems of the latest save, if it is broken. */
  problems: ShownProblem[];
  /** Why the plan or the code cannot be read now. */
  trouble?: string;
}
