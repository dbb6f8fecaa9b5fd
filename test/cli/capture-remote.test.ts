import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesBelow, fingerprint, tempRemote } from "./capture-remote-setup.ts";
import { commit, git, write } from "./verify-setup.ts";

const topicFiles = ["a.txt", "b.txt"];

test.for(["sha1", "sha256"])(
  "compares a %s branch with its merge base, and only reads the repository",
  async (format) => {
    const { user, home, fork, trunk, topic, capture } = await tempRemote(format);
    write(home, {
      ".gitconfig":
        "[color]\nui=always\n[diff]\nnoprefix\nexternal=false\n[safe]\nbareRepository=explicit\n[fetch]\nprune\npruneTags\n",
    });
    const before = fingerprint(user);
    const { snapshot, paths, stderr } = await capture(["--branch", "topic"], {
      GIT_DIR: join(user, ".git"),
    });
    expect(stderr).toBe("");
    expect(paths).toEqual(topicFiles);
    expect(snapshot.target).toEqual({
      kind: "branch",
      remote: "origin",
      baseRef: "trunk",
      headRef: "topic",
      baseTip: trunk,
      headTip: topic,
      mergeBase: fork,
    });
    expect(snapshot.repository).toMatchObject({
      root: user,
      branch: "topic",
      base: fork,
      head: topic,
    });
    expect(snapshot.links).toEqual({});
    expect(fingerprint(user)).toEqual(before);
    expect(filesBelow(home).some((path) => /plandiff\/\w+\.git\/HEAD$/.test(path))).toBe(true);
  },
);

test("takes --base, --remote and a relative URL, from a subfolder, and copies the files", async () => {
  const { top, user, push, capture } = await tempRemote();
  push("heads/next", { "c.txt": "more\n" });
  git(user, ["remote", "add", "up", "../remote.git"]);
  mkdirSync(join(user, "sub"));
  const out = join(top, "out");
  const target = ["--branch", "up/next", "--base", "topic", "--remote", "up", "--repo", "sub"];
  expect((await capture([...target, "--out", out, "--files"])).stdout).toContain("1 file changed");
  const copies = filesBelow(out).filter((path) => path.endsWith("c.txt"));
  expect(copies.map((path) => readFileSync(path, "utf8"))).toEqual(["more\n"]);
});

test("runs share a private cache, from its creation and across a force-push", async () => {
  const { top, author, fork, push, capture } = await tempRemote();
  const cacheDir = join(top, "cache");
  const together = async () => {
    const runs = [1, 2, 3].map(() => capture(["--branch", "topic", "--cache-dir", cacheDir]));
    return (await Promise.all(runs)).map(({ paths, stderr }) => paths ?? stderr);
  };
  expect(await together()).toEqual(Array(3).fill(topicFiles));
  git(author, ["checkout", "--detach", fork]);
  push("heads/topic", { "c.txt": "rewritten\n" });
  expect(await together()).toEqual(Array(3).fill(["c.txt"]));
  const caches = readdirSync(cacheDir).map((name) => join(cacheDir, name));
  expect(caches.map((path) => statSync(path).mode & 0o777)).toEqual([0o700]);
  expect(git(caches[0], ["fsck", "--no-dangling"])).toBe("");
});

test("a repeat fetches only what is new", async () => {
  const { top, home, push, capture } = await tempRemote();
  const packs = join(top, "packs");
  write(home, {
    ".gitconfig": `[uploadpack]\npackObjectsHook = "f() { \\"$@\\" | /usr/bin/tee -a ${packs}; }; f"\n`,
  });
  const objectsSent = async () => {
    write(top, { packs: "" });
    expect((await capture(["--branch", "topic"])).code).toBe(0);
    const pack = readFileSync(packs);
    return pack.length && pack.readUInt32BE(8);
  };
  expect(await objectsSent()).toBe(12);
  expect(await objectsSent()).toBe(0);
  push("heads/topic", { "c.txt": "more\n" });
  expect(await objectsSent()).toBe(3);
});

test("recovers from a run that was killed while it unpacked, or held a lock", async () => {
  const { top, bare, topic, capture } = await tempRemote();
  const args = ["--branch", "topic", "--cache-dir", join(top, "cache")];
  await capture(args);
  const cache = join(top, "cache", readdirSync(join(top, "cache"))[0]);
  const blob = git(bare, ["rev-parse", "topic:b.txt"]).trim();
  rmSync(join(cache, "objects", blob.slice(0, 2), blob.slice(2)));
  rmSync(join(cache, "refs/tips", topic));
  write(cache, { [`refs/tips/${topic}.lock`]: "", "packed-refs.lock": "" });
  expect((await capture(args)).paths).toEqual(topicFiles);
});

test("says what is missing, and what to do", async () => {
  const { top, author, bare, user, push, failure } = await tempRemote();
  const topic = ["--branch", "topic"];
  expect(await failure(["--branch", "nope"])).toMatch(/^no-branch: `origin` has no branch `nope`/);
  expect(await failure([...topic, "--remote=--upload-pack=x"])).toMatch(
    /^no-remote: .*--remote: `origin`/,
  );
  expect(await failure([...topic, "--cache-dir", "a.txt"])).toMatch(/^cache: .*--cache-dir/);
  git(author, ["checkout", "--orphan", "lone"]);
  push("heads/lone");
  expect(await failure(["--branch", "lone"])).toMatch(/^no-merge-base: .*no history in common/);
  git(top, ["clone", "--bare", "--depth=1", "--no-single-branch", `file://${bare}`, "shallow"]);
  git(user, ["remote", "add", "shallow", "../shallow"]);
  expect(await failure([...topic, "--remote", "shallow"])).toMatch(
    /^fetch-failed: .*shallow clone/,
  );
  git(bare, ["symbolic-ref", "HEAD", "refs/heads/gone"]);
  expect(await failure(topic)).toMatch(/^no-branch: .*no default branch.*--base/);
  rmSync(bare, { recursive: true });
  expect(await failure(topic)).toMatch(/^fetch-failed: cannot fetch from `origin`/);
});

test("refuses options, refspecs, patterns and revisions as names", async () => {
  const { failure } = await tempRemote();
  for (const name of ["--upload-pack=x", "+topic:refs/heads/x", "top*", "topic~1", ""]) {
    expect(await failure([`--branch=${name}`])).toMatch(/^unknown-ref: /);
  }
  expect(await failure(["--branch=topic", "--base=-x"])).toMatch(/looks like an option/);
});

test("links only to commits that the host has", async () => {
  const { user, fork, trunk, topic, capture, hostAt } = await tempRemote();
  hostAt("https://me:secret@github.com/acme/app.git");
  const links = async (...args: string[]) => (await capture(args)).snapshot.links;
  const home = "https://github.com/acme/app";
  const both = { source: `${home}/tree/${topic}`, compare: `${home}/compare/${fork}...${topic}` };
  expect(await links("--branch", "topic")).toEqual(both);
  expect(await links()).toEqual({ source: `${home}/tree/${fork}` });
  git(user, ["fetch"]);
  expect(await links("--base", fork, "--head", topic)).toEqual(both);
  expect((await links("--base", trunk, "--head", topic)).compare).toBe(
    `${home}/compare/${trunk}..${topic}`,
  );
  commit(user);
  expect(await links()).toEqual({});
  expect(await links("--base", fork, "--head", "HEAD")).toEqual({});
  expect(await links("--base", "HEAD", "--head", topic)).toEqual({ source: both.source });
});
