import { folderRows } from "./capture-folders.js";
import { sendRows } from "./capture-send.js";
import { worktreeRow } from "./capture-worktree.js";

export async function* rows() {
  yield await worktreeRow();
  yield* folderRows();
  yield* sendRows();
}
