/** A plan's file, and the code that it is about. */
export interface PlanSource {
  path: string;
  /** The path as it is shown. */
  name: string;
  /** Gives the text, or nothing if the file is too large. Rejects if it cannot be read. */
  read(): Promise<string | undefined>;
  /** Writes a new text, unless the file no longer holds the old one. */
  replace(from: string, to: string): Promise<void>;
  /** The folder that the plan's paths start from. */
  repo?: string;
  /** How often the code is checked. */
  pollMs?: number;
}
