import { readFile } from "node:fs/promises";
import { relative, resolve } from "node:path";
import { verifyPlans } from "@plandiff/api";
import { inNaturalOrder, problemText } from "@plandiff/core";
import { readPlan } from "@plandiff/plan";
import { decodeText, findGitRoot } from "@plandiff/system";
import { glob } from "tinyglobby";

/** Some pages, and the code that they must match. Paths start at the project's root. */
export interface VerifyPages {
  /** Files, folders or globs. */
  pages: string | string[];
  /** The folder that the pages' `file` paths start from. By default, the nearest that holds `.git`. */
  repo?: string;
  /** Makes a diff in any other state an error. */
  expect?: "pending" | "applied";
  /** Takes the pages as steps that build on each other. */
  inOrder?: boolean;
}

/** Compares pages with the code, as `plandiff verify` does. It throws if they do not match. */
export async function verifyPages(
  root: string,
  { pages, repo, expect, inOrder }: VerifyPages,
  warn: (message: string) => void,
): Promise<void> {
  const paths = new Set<string>();
  for (const pattern of [pages ?? []].flat()) {
    const found = (await glob(pattern, { cwd: root, absolute: true })).filter((path) =>
      /\.mdx$/i.test(path),
    );
    if (found.length === 0)
      throw new Error(`plandiff cannot verify ${pattern}: it matches no .mdx page.`);
    for (const path of inNaturalOrder(found)) paths.add(path);
  }
  const files = await Promise.all([...paths].map(readPage));
  const folder = repo === undefined ? (findGitRoot(root) ?? root) : resolve(root, repo);
  const { plans } = await verifyPlans(files, { repo: folder, expect, inOrder });

  const errors: string[] = [];
  for (const [index, found] of plans.entries()) {
    if (found instanceof Error) throw found;
    for (const problem of found.problems) {
      const text = problemText(problem, relative(root, files[index]?.path ?? ""));
      if (problem.severity === "error") errors.push(text);
      // The plugin logs the warnings of `check`.
      else if (!found.plan.problems.includes(problem)) warn(text);
    }
  }
  if (errors.length > 0)
    throw new Error(`These pages do not match the code:\n${errors.join("\n")}`);
  if (
    plans.every(
      (found) => found instanceof Error || found.results.length + found.entries.length === 0,
    )
  ) {
    throw new Error(
      "plandiff has nothing to verify: give `verify.pages` pages with a diff or a snippet of a file.",
    );
  }
}

async function readPage(path: string): Promise<Parameters<typeof verifyPlans>[0][number]> {
  const decoded = decodeText(await readFile(path));
  if ("error" in decoded) throw new Error(`plandiff cannot read ${path}: ${decoded.error}.`);
  return { path, plan: await readPlan(decoded.text) };
}
