import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { structuredPatch } from "diff";
import { codeDiff, plan } from "./plans.ts";

const zod = dirname(createRequire(import.meta.url).resolve("zod/package.json"));

function moduleDiff(path: string): string {
  const read = (extension: string) => readFileSync(join(zod, path + extension), "utf8");
  const { hunks } = structuredPatch("", "", read(".cjs"), read(".js"), "", "", { context: 3 });
  const lines = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  return codeDiff(`file="${path}.js" showLineNumbers showLineCounts`, lines);
}

/**
 * A real change of thousands of lines, many of which wrap: the installed zod's move from its
 * CommonJS build to its ES modules.
 */
export function largePlan(folders = ["v3/helpers", "v4/mini", "v4/classic"]): string {
  const sections = folders.map((folder) => {
    const modules = readdirSync(join(zod, folder)).filter((name) => name.endsWith(".cjs"));
    const diffs = modules.sort().map((name) => moduleDiff(`${folder}/${name.slice(0, -4)}`));
    return [`## ${folder}`, ...diffs].join("\n\n");
  });
  return plan(...sections, "That is all.");
}
