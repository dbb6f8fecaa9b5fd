import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The repository's root, which is the published package's too. */
export const checkout = fileURLToPath(new URL("../..", import.meta.url));

/** Copies the files that committing the whole working tree would record. */
export function copyWorkingTree(destination: string): void {
  const listing = execFileSync(
    "git",
    ["ls-files", "-z", "--cached", "--others", "--exclude-standard"],
    { cwd: checkout, encoding: "utf8" },
  );
  for (const path of listing.split("\0").filter(Boolean)) {
    if (existsSync(join(checkout, path))) cpSync(join(checkout, path), join(destination, path));
  }
}
