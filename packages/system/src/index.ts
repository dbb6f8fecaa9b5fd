export { errorReason, isSystemError, UsageError } from "./errors.ts";
export { findExecutable } from "./find-executable.ts";
export { findGitRoot } from "./git-root.ts";
export { createQueue } from "./queue.ts";
export { isSafeToReplace, readStream } from "./read.ts";
export { type ProgramOutput, runProgram } from "./run-program.ts";
export { type ProgramOptions, startProgram } from "./start-program.ts";
export { type DecodedText, decodeText, encodeText, encodingFromBom } from "./text.ts";
export { temporaryPathFor, writeAtomically } from "./write-atomically.ts";
