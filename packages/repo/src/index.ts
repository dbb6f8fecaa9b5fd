export { fromByteString, toByteString } from "./disk/byte-string.ts";
export { fileStamp } from "./disk/file-stamp.ts";
export { gitTimeoutMs, maxBytes, overMaxBytes } from "./disk/limits.ts";
export { realFolder } from "./disk/read-folder.ts";
export { asRepoError, RepoError } from "./disk/repo-error.ts";
export { openBlobs } from "./git/blobs.ts";
export { headCommit, isWorktreeOf, userName } from "./git/checkout-facts.ts";
export type { History } from "./git/history.ts";
export { changedPaths, type Listing } from "./git/listing.ts";
export { mergeFile } from "./git/merge-file.ts";
export { branchesLeftInPlace, contentsCommitted } from "./git/recent-work.ts";
export {
  describeRepository,
  openAtRoot,
  type Repository,
  requireWorktree,
  resolveCommit,
} from "./git/repository.ts";
export {
  GitError,
  type GitOptions,
  gitProgram,
  nullDevice,
  oneLine,
  queryGit,
  runGit,
  splitRecords,
} from "./git/run-git.ts";
export { copyIndex, openInScratch, type Scratch } from "./git/scratch.ts";
export { stageAll, statOf } from "./git/stage.ts";
export type { GitRepo, GitTree } from "./git-repo.ts";
export { mergeCommit } from "./merge-trees.ts";
export { folderOf, type Repo, withRepo } from "./with-repo.ts";
