// This is apart from the rest, because code that runs in a browser throws it too.

/** An option, file or repository that cannot be used. Its message is shown without a stack. */
export class UsageError extends Error {}
