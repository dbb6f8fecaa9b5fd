import type { Problem } from "@plandiff/diff";
import type { Paint } from "../terminal.ts";

/** What was found in one file. */
export interface FileReport {
  /** The path to show. */
  file: string;
  /** The text that the problems point into; empty where it is not needed or was not read. */
  source: string;
  problems: Problem[];
}

/** What a run found. */
export interface Report {
  files: FileReport[];
  /** A message for each path that could not be checked. */
  failures: string[];
}

/** Writes a report in one format. */
export type Reporter = (report: Report, paint: Paint) => string;
