import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { expect } from "vitest";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { git } from "./verify-setup.ts";

/** The SHA-256 of some content. */
export const sha256 = (content: string | Buffer) =>
  createHash("sha256").update(content).digest("hex");

/** Every entry below a folder, with the hash of each file. */
export function fingerprint(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => {
    const path = join(folder, name);
    return [name, lstatSync(path).isFile() && sha256(readFileSync(path))];
  });
}

/** Captures into a bundle, and checks that git's folder is the same and no scratch file is left. */
export async function capture(cwd: string, args: string[] = [], env: NodeJS.ProcessEnv = {}) {
  const [out, TMPDIR] = [join(await tempFolder(), "out"), await tempFolder()];
  const gitFolder = git(cwd, ["rev-parse", "--path-format=absolute", "--git-common-dir"]).trim();
  const before = fingerprint(gitFolder);
  const { code, stderr } = await runInProcess(["capture", "--out", out, ...args], {
    cwd,
    env: { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1", TMPDIR, ...env },
  });
  expect(code, stderr).toBe(0);
  expect(fingerprint(gitFolder)).toEqual(before);
  expect(readdirSync(TMPDIR)).toEqual([]);
  const json = (name: string) => JSON.parse(readFileSync(join(out, `${name}.json`), "utf8"));
  const snapshot = json("snapshot");
  return {
    snapshot,
    patch: readFileSync(join(out, "patch.diff")),
    files: snapshot.files.map(({ status, path }) => `${status} ${path}`),
    changed: json("changed-files").files,
    notes: json("diagnostics").diagnostics.map(({ code, path }) => `${code} ${path}`),
  };
}

/** Checks that a patch turns `base` into the working tree. It stages everything. */
export function expectGivesTree(cwd: string, base: string, patch: Buffer) {
  git(cwd, ["add", "--all"]);
  const tree = git(cwd, ["write-tree"]);
  git(cwd, ["read-tree", base]);
  git(cwd, ["apply", "--cached"], patch);
  expect(git(cwd, ["write-tree"])).toBe(tree);
}

/** A PATH on which `git` runs some shell code, and then the real git. */
export async function pathWithGit(script: string) {
  const bin = await tempFolder();
  const source = `#!/bin/sh\nPATH='${process.env.PATH}'\n${script}\nexec git "$@"\n`;
  writeFileSync(join(bin, "git"), source, { mode: 0o755 });
  return bin;
}
