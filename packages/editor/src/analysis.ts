import type { LiveVerifier } from "@plandiff/api";
import type { Problem } from "@plandiff/core";
import {
  isMarkdownPath,
  isMarkdownPlan,
  mentionsComponents,
  type Plan,
  readPlan,
  type Span,
} from "@plandiff/plan";
import type { VerifiedPlan } from "@plandiff/rewrite";
import { UsageError } from "@plandiff/system";
import type { Position, Range } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

/** What is known about one version of a plan. */
export interface Analysis {
  /** That version. It does not follow later edits. */
  document: TextDocument;
  /** The folder that the plan's paths start from. */
  repo: string;
  plan: Plan;
  /** How the plan stands against the code, if it was compared. */
  verified?: VerifiedPlan;
  /** Why the code could not be read. */
  failure?: string;
}

/** Where a document is, and the folder that its paths start from. */
export interface Place {
  path: string;
  repo: string;
}

/** Checks a document as it is at this call, without reading the code. Gives nothing if it is no plan. */
export async function checkDocument(
  edited: TextDocument,
  { path, repo }: Place,
): Promise<Analysis | undefined> {
  const text = edited.getText();
  const document = TextDocument.create(edited.uri, edited.languageId, edited.version, text);
  const isPlan = isMarkdownPath(path)
    ? await isMarkdownPlan(text)
    : /\.mdx$/i.test(path) && mentionsComponents(text);
  return isPlan ? { document, repo, plan: await readPlan(text, { path }) } : undefined;
}

/** Checks a document as it is at this call, and compares it with the code. */
export async function verifyDocument(
  document: TextDocument,
  place: Place,
  verifier: LiveVerifier,
): Promise<Analysis | undefined> {
  const checked = await checkDocument(document, place);
  if (!checked) {
    verifier.forget();
    return undefined;
  }
  try {
    return { ...checked, verified: await verifier.verify(checked.plan) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { ...checked, failure: error.message };
  }
}

/** The problems of `verify`, which include those of `check`, or else those of `check` alone. */
export function problemsOf({ plan, verified }: Analysis): Problem[] {
  return (verified ?? plan).problems;
}

/** Where a problem is in the plan's source. */
export function spanOf({ place }: Problem): Span {
  return { start: place.start.offset, end: place.end.offset };
}

/** The range in the document of a span of the plan's source. */
export function toRange({ document }: Analysis, { start, end }: Span): Range {
  const mark = bomLength(document);
  return { start: document.positionAt(start + mark), end: document.positionAt(end + mark) };
}

/** The offset in the plan's source of a position in the document. */
export function toOffset({ document }: Analysis, position: Position): number {
  return Math.max(0, document.offsetAt(position) - bomLength(document));
}

/** A plan's offsets leave out a byte order mark, which most editors do not send either. */
function bomLength(document: TextDocument): number {
  return document.getText().startsWith("\ufeff") ? 1 : 0;
}
