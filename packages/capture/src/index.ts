export { CaptureError } from "./capture-error.ts";
export { findGitRoot } from "./checkout.ts";
export { openRepository, resolveCommit } from "./git/repository.ts";
export { changedPaths, openCommit, type Version } from "./git/version.ts";
export { openWorktree } from "./git/worktree.ts";
export * from "./public.ts";
export { openFolder } from "./read-folder.ts";
