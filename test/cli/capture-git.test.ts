import { chmodSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { capture, expectGivesTree, sha256 } from "./capture-git-setup.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { commit, git, tempRepository, write } from "./verify-setup.ts";

const idOf = (cwd, ref) => git(cwd, ["rev-parse", ref]).trim();
const long = Array.from({ length: 30 }, (_, index) => `line ${index}\n`).join("");

test("the three targets compare what they say, from any subfolder", async () => {
  const cwd = await tempRepository({ "a.txt": "a\n", "sub/b.txt": "b\n", ".gitignore": "*.log\n" });
  git(cwd, ["branch", "-M", "topic/x"]);
  write(cwd, { "committed.txt": "c\n" });
  commit(cwd);
  write(cwd, { "staged.txt": "s\n" });
  git(cwd, ["add", "staged.txt"]);
  write(cwd, { "a.txt": "A\n", "sub/new.txt": "n\n", "ignored.log": "x\n" });
  const [base, head] = [idOf(cwd, "base"), idOf(cwd, "HEAD")];
  const repository = { name: basename(cwd), root: cwd, branch: "topic/x" };

  const live = await capture(join(cwd, "sub"));
  expect(live.files).toEqual(["modified a.txt", "added staged.txt", "added sub/new.txt"]);
  expect(live.snapshot.target).toEqual({ kind: "worktree" });
  expect(live.snapshot.repository).toEqual({ ...repository, base: head, head: "WORKTREE" });
  expect([live.snapshot.links, live.notes]).toEqual([{}, []]);

  const commits = await capture(cwd, ["--base", "base", "--head", "HEAD", "--repo", "sub"]);
  expect(commits.files).toEqual(["added committed.txt"]);
  expect(commits.changed[0].newSha256).toBe(sha256("c\n"));
  expect(commits.snapshot.target).toEqual({ kind: "commits", baseRef: "base", headRef: "HEAD" });
  expect(commits.snapshot.repository).toEqual({ ...repository, base, head });

  const since = await capture(cwd, ["--base", "base"]);
  expect(since.snapshot.target).toEqual({ kind: "base-worktree", baseRef: "base" });
  expectGivesTree(cwd, "base", since.patch);
});

test("every kind of change applies, and is hashed as the patch has it", async () => {
  const names = ["edit", "gone", "mode", "to-link", "to-folder", "folder/a", "linked/a", "undone"];
  const cwd = await tempRepository({
    ...Object.fromEntries(names.map((name) => [name, `${name}\n`])),
    moved: long,
    binary: "\0one",
  });
  write(cwd, { undone: "staged\n", intended: "i\n" });
  git(cwd, ["add", "undone"]);
  git(cwd, ["add", "-N", "intended"]);
  for (const name of names.slice(3, 5).concat("gone", "folder", "linked")) {
    rmSync(join(cwd, name), { recursive: true });
  }
  renameSync(join(cwd, "moved"), join(cwd, "arrived"));
  chmodSync(join(cwd, "mode"), 0o755);
  symlinkSync("edit", join(cwd, "to-link"));
  symlinkSync("to-folder", join(cwd, "linked"));
  const odd = ["-x", ":(top)*", "a b", 'q"\\', "new\nline", "tab\t", "é日本"];
  const added = {
    ...Object.fromEntries(odd.map((name) => [name, `odd ${name}`])),
    edit: Buffer.from("caf\xe9\r\n", "latin1"),
    binary: "\0two",
    empty: "",
    folder: "now a file\n",
    "to-folder/a": "inside\n",
  };
  write(cwd, { ...added, undone: "undone\n" });
  const latin1Name = Buffer.concat([Buffer.from(cwd), Buffer.from("/\xe8", "latin1")]);
  writeFileSync(latin1Name, "latin\n");

  const { files, changed, patch } = await capture(cwd.concat("/to-folder"));
  expect(files).toEqual(expect.arrayContaining(["renamed arrived", "type-changed to-link"]));
  expect(files.join()).not.toContain("undone");
  const hashes = Object.fromEntries(changed.map((file) => [file.path, file.newSha256]));
  const expected = { ...added, è: "latin\n", "to-link": "edit", arrived: long, mode: "mode\n" };
  for (const [name, content] of Object.entries(expected)) {
    expect(hashes[name], name).toBe(sha256(content));
  }
  expect(changed.find(({ path }) => path === "arrived").oldSha256).toBe(sha256(long));
  expectGivesTree(cwd, "base", patch);
});

test.each(["sha1", "sha256"])(
  "a %s repository, before and after its first commit",
  async (hash) => {
    const cwd = await tempFolder();
    git(cwd, ["init", `--object-format=${hash}`, "-b", "first"]);
    expect((await capture(cwd)).files).toEqual([]);
    write(cwd, { a: "a\n" });
    const { files, snapshot } = await capture(cwd);
    expect(files).toEqual(["added a"]);
    expect(snapshot.repository).toMatchObject({ branch: "first", base: null });
    commit(cwd);
    write(cwd, { a: "\0b" });
    expectGivesTree(cwd, "HEAD", (await capture(cwd)).patch);
  },
);

test("a linked worktree on a detached HEAD, and a bare repository", async () => {
  const main = await tempRepository({ a: "a\n" });
  const [cwd, bare] = [await tempFolder(), await tempFolder()];
  git(main, ["worktree", "add", "--detach", cwd]);
  write(main, { b: "b\n" });
  commit(main);
  write(cwd, { a: "A\n" });
  const { files, snapshot } = await capture(cwd);
  expect(files).toEqual(["modified a"]);
  expect(snapshot.repository).not.toHaveProperty("branch");
  git(main, ["clone", "--bare", ".", bare]);
  expect((await capture(bare, ["--base", "base", "--head", "HEAD"])).files).toEqual(["added b"]);
  expect(await runInProcess(["capture"], { cwd: bare })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("has no working tree"),
  });
});

test("a moved submodule is captured, and what is inside other repositories is reported", async () => {
  const library = await tempRepository({ lib: "1\n" });
  const cwd = await tempRepository({});
  for (const name of ["clean", "edited", "littered", "moved"]) {
    git(cwd, ["-c", "protocol.file.allow=always", "submodule", "add", library, name]);
    git(cwd, ["config", "-f", ".gitmodules", `submodule.${name}.ignore`, "all"]);
  }
  commit(cwd);
  write(cwd, { "edited/lib": "2\n", "littered/new": "n\n", "moved/lib": "2\n", "nested/a": "a\n" });
  commit(join(cwd, "moved"));
  git(join(cwd, "nested"), ["init"]);
  const { files, notes, patch } = await capture(cwd);
  expect(files).toEqual(["modified moved"]);
  expect(`${patch}`).toContain(`+Subproject commit ${idOf(join(cwd, "moved"), "HEAD")}\n`);
  expect(notes).toEqual([
    "dirty-submodule edited",
    "dirty-submodule littered",
    "nested-repository nested",
    "submodule moved",
  ]);
});

test("a merge in conflict is captured as it stands", async () => {
  const cwd = await tempRepository({ both: "0\n", kept: "0\n", dropped: "0\n" });
  write(cwd, { both: "theirs\n", kept: "theirs\n", dropped: "theirs\n" });
  commit(cwd);
  git(cwd, ["tag", "theirs"]);
  git(cwd, ["checkout", "base"]);
  write(cwd, { both: "ours\n", dropped: "ours\n" });
  rmSync(join(cwd, "kept"));
  commit(cwd);
  expect(() => git(cwd, ["merge", "theirs"])).toThrow();
  rmSync(join(cwd, "dropped"));
  const { files, notes, patch } = await capture(cwd);
  expect(files).toEqual(["modified both", "deleted dropped", "added kept"]);
  expect(notes).toEqual(["conflict both", "conflict dropped", "conflict kept"]);
  expectGivesTree(cwd, "HEAD", patch);
});

test.each(["--sparse-index", "--no-sparse-index"])(
  "a checkout with %s loses nothing",
  async (flag) => {
    const cwd = await tempRepository({ "in/a": "a\n", "out/b": "b\n", "far/c": "c\n" });
    git(cwd, ["sparse-checkout", "set", "--cone", flag, "in"]);
    expect(await capture(cwd)).toMatchObject({ files: [], notes: [] });
    write(cwd, { "in/a": "A\n", "out/new": "n\n", "far/c": "C\n" });
    expect((await capture(cwd)).files).toEqual([
      "modified far/c",
      "modified in/a",
      "added out/new",
    ]);
  },
);

test("a split index works, and files that git is told to overlook are reported", async () => {
  const cwd = await tempRepository({ a: "a\n", b: "b\n" });
  git(cwd, ["update-index", "--assume-unchanged", "a"]);
  git(cwd, ["update-index", "--split-index", "--skip-worktree", "b"]);
  write(cwd, { a: "A\n", b: "B\n" });
  expect(await capture(cwd)).toMatchObject({
    files: [],
    notes: ["assume-unchanged a", "skip-worktree b"],
  });
});

test("the command's own output is left out, tracked or not, also through a link", async () => {
  const cwd = await tempRepository({ a: "a\n" });
  const link = join(await tempFolder(), "link");
  symlinkSync(cwd, link);
  write(cwd, { "out*put": "kept\n" });
  const args = ["capture", "--base", "base", "--files", "--out", join(link, "out*")];
  const run = async (env = {}) => (await runInProcess(args, { cwd, env })).stdout;
  expect(await run()).toContain("1 file changed");
  expect(await run({ TMPDIR: cwd })).toContain("1 file changed");
  commit(cwd);
  expect(await run()).toContain("1 file changed");
  args.push("--head", "HEAD");
  expect(await run()).toContain("1 file changed");
});
