/** The most that is read of one file, or of the output of one git command. */
export const maxBytes = 256 * 2 ** 20;

/** How a message says that something is over `maxBytes`. */
export const overMaxBytes = `larger than ${maxBytes / 2 ** 20} MiB`;

/** How long one git command, or one read of a blob, may take. */
export const gitTimeoutMs = 120_000;
