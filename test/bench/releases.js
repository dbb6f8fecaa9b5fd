import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Where the releases and the workloads are kept between runs. */
export const cache = fileURLToPath(new URL(".cache", import.meta.url));
mkdirSync(cache, { recursive: true });

/** An environment in which git reads none of the user's settings. */
export const gitEnv = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };

const versions = {
  rxjs: ["7.0.0", "7.8.1"],
  three: ["0.150.0", "0.160.0"],
  "node-gyp": ["9.4.1", "11.2.0"],
};

/** The source folders of a package's two releases, fetched from npm when first needed. */
export function releasePair(name) {
  return versions[name].map((version) => {
    const folder = join(cache, `${name}-${version}`);
    if (existsSync(folder)) return folder;
    const run = (...words) => execFileSync(words.shift(), words, { cwd: cache, stdio: "pipe" });
    run("npm", "pack", `${name}@${version}`);
    const source = name === "node-gyp" ? "package" : "package/src";
    run("tar", "-xzf", `${name}-${version}.tgz`, source);
    renameSync(join(cache, source), folder);
    rmSync(`${folder}.tgz`);
    return folder;
  });
}

/** What `git diff --no-index` prints for two folders. */
export function gitDiff(folders) {
  const args = ["diff", "--no-index", "--no-renames", ...folders];
  const { status, stdout, stderr } = spawnSync("git", args, { env: gitEnv, maxBuffer: 2 ** 28 });
  if (status !== 1) throw new Error(`git diff failed: ${stderr}`);
  return stdout.toString();
}

/** The diff of each file that differs between a package's releases, under the folder `bench`. */
export function releaseDiffs(name) {
  const folders = releasePair(name);
  const patch = folders.reduce(
    (text, folder) => text.replaceAll(folder, "/bench"),
    gitDiff(folders),
  );
  return patch.split(/(?<=\n)(?=diff --git )/).map((text) => ({ text }));
}
