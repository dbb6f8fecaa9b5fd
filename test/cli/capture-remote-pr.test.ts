import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fingerprint, tempRemote } from "./capture-remote-setup.ts";
import { git } from "./verify-setup.ts";

const pr = ["--pr", "7"];
const topicFiles = ["a.txt", "b.txt"];
const url = "https://github.com/acme/app/pull/7";
const refuseBaseRefOid = `case "$*" in *baseRefOid*) echo 'Unknown JSON field: "baseRefOid"' >&2; exit 1;; esac`;

/** A remote where `topic` is left only as pull request 7, as if it came from a fork. */
async function tempPullRequest() {
  const remote = await tempRemote();
  const { top, bare, fork, topic, standIn, hostAt } = remote;
  git(bare, ["update-ref", "refs/pull/7/head", topic]);
  git(bare, ["branch", "-D", "topic"]);
  hostAt("git@github.com:acme/app.git");
  const open = {
    title: "Add b",
    url,
    state: "OPEN",
    baseRefName: "trunk",
    headRefName: "topic",
    baseRefOid: fork,
    headRefOid: topic,
    mergeCommit: null,
  };
  const print = (fields = {}) => `echo '${JSON.stringify({ ...open, ...fields })}'`;
  const gh = (...lines: string[]) =>
    standIn("gh", [`echo "$*" >> '${top}/calls'`, ...lines].join("\n"));
  const calls = () => readFileSync(join(top, "calls"), "utf8").trim().split("\n");
  return { ...remote, print, gh, calls };
}

test("compares an open pull request with its merge base", async () => {
  const { user, fork, trunk, topic, capture, gh, print, calls } = await tempPullRequest();
  gh(print());
  const before = fingerprint(user);
  const { snapshot, paths } = await capture(pr);
  expect(paths).toEqual(topicFiles);
  expect(snapshot.target).toEqual({
    kind: "pr",
    number: 7,
    title: "Add b",
    url,
    remote: "origin",
    baseRef: "trunk",
    headRef: "topic",
    baseTip: trunk,
    headTip: topic,
    mergeBase: fork,
  });
  expect(calls()).toEqual([
    expect.stringMatching(/^pr view 7 --json \S+ --repo github.com\/acme\/app$/),
  ]);
  expect(fingerprint(user)).toEqual(before);
});

test("names the repository behind an ssh alias", async () => {
  const { capture, gh, print, calls, hostAt, standIn } = await tempPullRequest();
  gh(print());
  hostAt("work:acme/other.git");
  standIn("ssh", "echo hostname git.example.com");
  expect((await capture(pr)).code).toBe(0);
  expect(calls()[0]).toMatch(/--repo git.example.com\/acme\/other$/);
});

test.for([
  ["a merge commit", "--no-ff"],
  ["a squash", "--squash"],
])("a pull request merged by %s keeps its change, with any gh", async ([, how]) => {
  const { author, trunk, topic, push, capture, gh, print } = await tempPullRequest();
  git(author, ["checkout", "--detach", trunk]);
  git(author, ["merge", "--no-commit", how, topic]);
  const merged = { state: "MERGED", mergeCommit: { oid: push("heads/trunk") } };
  push("heads/trunk", { "after.txt": "later\n" });
  gh(print({ ...merged, baseRefOid: trunk }));
  expect((await capture(pr)).paths).toEqual(topicFiles);
  gh(refuseBaseRefOid, print({ ...merged, baseRefOid: undefined }));
  expect((await capture(pr)).paths).toEqual(topicFiles);
});

test("a fast-forward is never taken for a smaller change", async () => {
  const { bare, topic, capture, failure, gh, print } = await tempPullRequest();
  git(bare, ["update-ref", "refs/heads/trunk", topic]);
  const merged = { state: "MERGED", mergeCommit: { oid: topic } };
  gh(print(merged));
  expect((await capture(pr)).paths).toEqual(topicFiles);
  gh(refuseBaseRefOid, print({ ...merged, baseRefOid: undefined }));
  expect(await failure(pr)).toMatch(/^no-merge-base: .*Update gh/);
});

test("a closed pull request outlives its base branch", async () => {
  const { capture, gh, print } = await tempPullRequest();
  gh(print({ state: "CLOSED", baseRefName: "gone" }));
  expect((await capture(pr)).paths).toEqual(topicFiles);
});

test("asks again after a push, and gives up if the two never agree", async () => {
  const { top, push, capture, failure, gh, print, calls } = await tempPullRequest();
  const pushed = push("pull/7/head", { "c.txt": "more\n" });
  gh(
    `if [ -e '${top}/asked' ]; then ${print({ headRefOid: pushed })}; else : > '${top}/asked'; ${print()}; fi`,
  );
  expect((await capture(pr)).paths).toEqual([...topicFiles, "c.txt"]);
  expect(calls()).toHaveLength(2);
  gh(print());
  expect(await failure(pr)).toMatch(new RegExp(`^remote-moved: .*${pushed}.*try again`));
});

test("explains what is wrong with gh", async () => {
  const { failure, gh, print, hostAt } = await tempPullRequest();
  expect(await failure(pr)).toMatch(/^gh-missing: .*Install/);
  gh("exit 4");
  expect(await failure(pr)).toMatch(/^gh-auth: .*gh auth login/);
  gh("echo 'GraphQL: Could not resolve to a PullRequest with the number of 7.' >&2; exit 1");
  expect(await failure(pr)).toMatch(/^no-pr: github.com\/acme\/app has no pull request 7/);
  gh(print({ headRefOid: "--upload-pack=x" }));
  expect(await failure(pr)).toMatch(/^gh-failed: /);
  gh(print());
  expect(await failure(["--pr", "8"])).toMatch(/^no-pr: `origin` has no refs\/pull\/8\/head/);
  hostAt("https://gitlab.com/acme/app");
  expect(await failure(pr)).toMatch(/^no-pr: --pr is for GitHub/);
});
