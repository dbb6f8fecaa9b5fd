import { closes, readPlan, statusOf } from "@plandiff/plan";
import type { Past } from "./trace-plan.ts";

/**
 * The commit before the one that brought the open plan at a path. It looks past a move, but not past
 * an earlier plan of that name. `isCutShort` says that a shallow clone may lack the right one.
 */
export async function findBeginning(
  path: string,
  { git, baseId }: Pick<Past, "git" | "baseId">,
): Promise<{ commit: string; isCutShort: boolean }> {
  const history = await git.history(baseId, [path]);
  for (const age of history.changesTo([path])) {
    const [id = baseId, parent] = [history.ids[age], history.ids[age + 1]];
    if (parent === undefined) return { commit: id, isCutShort: history.isCutShort };
    const former = await history.treeAt(age + 1).read(path);
    if (former.type === "file") {
      if (!closes(statusOf(await readPlan(former.bytes.toString(), { path })))) continue;
    } else {
      for (const [from, to] of await (await git.commit(id)).renamesSince(parent)) {
        if (to === path) return findBeginning(from, { git, baseId: parent });
      }
    }
    return { commit: parent, isCutShort: false };
  }
  return { commit: baseId, isCutShort: false };
}
