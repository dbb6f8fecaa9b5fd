import { dirname, resolve } from "node:path";
import type { WorkspaceCapture } from "@plandiff/capture";
import { z } from "zod";
import { UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { readText } from "../files/read-text.ts";
import { readTarget } from "./read-target.ts";

const text = z.string().min(1).optional();
const listSchema = z
  .array(
    z.strictObject({
      slug: z.string(),
      baseline: text,
      final: text,
      ignore: z.array(z.string()).optional(),
      repo: text,
      base: text,
      head: text,
      sourcePath: text,
      mountPath: text,
      metadata: z.record(z.string(), z.unknown()).optional(),
    }),
  )
  .min(1);

/** Reads the JSON list of `--workspaces`. Its folders are relative to the file's own. */
export async function readWorkspaceList(path: string): Promise<WorkspaceCapture[]> {
  const refuse = (cause: string): never => {
    throw new UsageError(`cannot use ${displayPath(path)}: ${cause}`);
  };
  const input = await readText(path, 2 ** 24);
  let json: unknown;
  try {
    json = input === "too-large" ? refuse("it is over 16 MiB") : JSON.parse(input.text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    refuse(`it is not JSON (${error.message.replace(/\s+/g, " ")})`);
  }
  const { data, error } = listSchema.safeParse(json);
  if (!data) {
    const causes = error.issues.map(
      ({ path, message }) => `${z.core.toDotPath(path) || "the list"}: ${message}`,
    );
    return refuse(causes.join("; "));
  }

  const fromList = (folder?: string): string | undefined =>
    folder && resolve(dirname(path), folder);
  const workspaces: WorkspaceCapture[] = [];
  for (const { baseline, final, ignore, repo, base, head, ...workspace } of data) {
    const name = `workspace "${workspace.slug}"`;
    if (!baseline && !final && !repo) refuse(`${name} needs baseline and final, or repo`);
    const flags = {
      baseline: fromList(baseline),
      final: fromList(final),
      repo: fromList(repo),
      ignore,
      base,
      head,
    };
    const target = await readTarget(flags, (field) => field).catch((cause: Error) =>
      refuse(`in ${name}, ${cause.message}`),
    );
    workspaces.push({ ...workspace, target });
  }
  return workspaces;
}
