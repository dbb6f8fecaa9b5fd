/** What a test sets when it runs a review's server inside its own process. */
export interface ServerControl {
  /** Stops the server, in place of the process's signals. */
  signal?: AbortSignal;
  /** How often the server checks files and refs. */
  pollMs?: number;
}
