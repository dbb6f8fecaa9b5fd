import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    /** The packed package, and the folder outside the checkout that holds it and the projects. */
    hosts: { tarball: string; folder: string };
  }
}

const oldestNode = "22.23.4";

/** Vitest's global set-up: packs the built package once, and removes every project afterwards. */
export default function pack(project: TestProject): () => Promise<void> {
  if (process.versions.node.localeCompare(oldestNode, "en", { numeric: true }) < 0) {
    throw new Error(
      `The host tests need Node ${oldestNode} or later, as Astro 7 does, but this is Node ` +
        `${process.versions.node}. Put a newer Node first on the PATH, or run .ci/run, which gets one.`,
    );
  }
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "plandiff-hosts-")));
  const name = execFileSync(
    "npm",
    ["pack", "--ignore-scripts", "--loglevel=error", "--pack-destination", folder],
    { cwd: fileURLToPath(new URL("../..", import.meta.url)), encoding: "utf8" },
  );
  project.provide("hosts", { tarball: join(folder, name.trim()), folder });
  return async () => {
    if (process.env.PLANDIFF_KEEP_HOSTS) console.log(`The projects are in ${folder}`);
    else await rm(folder, { recursive: true, force: true });
  };
}
