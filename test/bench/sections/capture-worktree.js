import { cpSync, mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { capture } from "../../../dist/capture.js";
import { commitFolder, git } from "../git.js";
import { race, time } from "../measure.js";

const count = 200;

/** Writes files of 100 lines into 20 folders. Each 40th line depends on `version`. */
function writeFiles(repo, name, version) {
  for (let file = 0; file < count; file++) {
    const line = (_, n) => `export const ${name}${file}_${n} = ${n % 40 === 5 ? version : n};\n`;
    const folder = join(repo, `module${file % 20}`);
    const path = join(folder, `${name}${file}.ts`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, Array.from({ length: 100 }, line).join(""));
    // Git reads a file again if it is as new as the index.
    utimesSync(path, version, version);
  }
}

/** The same patch from git alone, which also leaves `.git` as it is. */
function bareGit(repo) {
  const scratch = mkdtempSync(join(tmpdir(), "plandiff-bench-"));
  const env = {
    GIT_INDEX_FILE: join(scratch, "index"),
    GIT_OBJECT_DIRECTORY: scratch,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: join(repo, ".git/objects"),
  };
  cpSync(join(repo, ".git/index"), env.GIT_INDEX_FILE, { preserveTimestamps: true });
  const head = git(repo, "rev-parse --verify HEAD");
  const input = git(repo, "ls-files -o --exclude-standard -z");
  git(repo, "--literal-pathspecs add -N --pathspec-from-file=- --pathspec-file-nul", {
    env,
    input,
  });
  const patch = git(repo, `diff --binary --full-index -M -l1000 ${head} --`, { env });
  rmSync(scratch, { recursive: true });
  return patch;
}

/** The row for a capture of a working tree. */
export async function worktreeRow() {
  const repo = mkdtempSync(join(tmpdir(), "plandiff-bench-"));
  try {
    writeFiles(repo, "tracked", 1);
    commitFolder(repo);
    writeFiles(repo, "tracked", 2);
    writeFiles(repo, "untracked", 2);
    const run = () => capture({ kind: "worktree", repo });
    if (!bareGit(repo).equals((await run()).patch)) throw new Error("The two patches differ.");
    const [ours, theirs] = await race([run, () => bareGit(repo)], 11);
    return {
      measure: `Capture ${count} modified and ${count} untracked files`,
      ours: time(ours),
      theirs: `bare git commands: ${time(theirs)}`,
      result: `${(ours / theirs).toFixed(1)}× the time`,
      target: "within 3×",
      met: ours / theirs <= 3,
    };
  } finally {
    rmSync(repo, { recursive: true });
  }
}
