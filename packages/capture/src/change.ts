import type { Side, Snapshot } from "@plandiff/core";

/** Something that a capture has to say. An `error` is why it failed. */
export interface Diagnostic {
  severity: "error" | "warning" | "info";
  /** A stable id in kebab case, such as `unreadable`. */
  code: string;
  message: string;
  /** The file that it is about, from the root of the change. */
  path?: string;
}

/** What every source of a change is given. */
export interface Context {
  /** Absolute paths of files and folders that the command itself writes, to be left out. */
  omit: readonly string[];
  signal?: AbortSignal;
  /**
   * Says that the patch is only to be read. Git then leaves out the content of binary files, and
   * gives up on a patch of more bytes than this.
   */
  previewBytes?: number;
  /** Records what was skipped or is in doubt. A failure is thrown, as a `CaptureError`. */
  note(diagnostic: Diagnostic): void;
}

/** A change as its source gives it. */
export interface Change extends Pick<Snapshot, "target" | "repository" | "links"> {
  /** As `git diff --binary` writes it, and empty where nothing changed. */
  patch: Buffer;
  /**
   * A changed file's content on one side, exactly as the patch has it; for a link, its target.
   * There is none for a submodule, or where the source has only the patch.
   */
  read(path: string, side: Side): Promise<Buffer | undefined>;
  /** Frees what `read` needs. */
  close(): Promise<void>;
}
