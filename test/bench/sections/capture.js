import { worktreeRow } from "./capture-worktree.js";

export async function* rows() {
  yield await worktreeRow();
}
