import { readFileSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../../../test/cli/run-cli.ts";
import { runInProcess } from "../../../test/cli/run-in-process.ts";
import { commit, git, planFor, tempRepository, verify } from "../../../test/cli/verify-setup.ts";
import { lines } from "../../../test/memory-repository.ts";
import { branch, change, head, histories, merge, reviewFile } from "../../../test/team.ts";
import { gate } from "./public.ts";

const words = "one two three four five six seven eight nine";
const a = (from = "", to = "") => ({ a: lines(words.replace(from, to)) });
const first = planFor("a");
const second = planFor("b", "@@ -0,0 +1 @@\n+b\n");
const other = first.replace("+2", "+x");
const list = (entry) => `<FileChanges>\n\n\`\`\`files\n${entry}\n\`\`\`\n\n</FileChanges>\n`;
const p = (text, status = "", name = "p") => ({
  [`plans/${name}.mdx`]: (status && `---\nstatus: ${status}\n---\n\n`) + text,
});
const verdicts = (...all) => ({ "plans/p.review.json": reviewFile(...all) });
const approve = (text) => (base) => verdicts({ text, base });
const request = verdicts({ text: first, verdict: "changes-requested" });
const start = { ...a(), c: "c\n" };

async function judge(repo, since, options = {}) {
  const { plans, problems } = await gate({ repo, since, ...options });
  const actions = plans.map(({ file, action }) => `${action} ${basename(file).split(".")[0]}`);
  return [...actions, ...new Set(problems.map(({ rule }) => rule))].join(", ");
}

/** Merges some pull requests, each a list of commits, and judges the last. */
async function after(history, pulls) {
  const repo = await tempRepository(start);
  let [since, main] = ["", head(repo)];
  for (const commits of pulls)
    [since, main] = [main, merge(repo, history, main, branch(repo, main, commits))];
  return judge(repo, since);
}

describe.each(histories)("on a %s history", (history) => {
  test.each([
    ["other code fails", [[p(first)], [a("two", "2"), a("two", "x")]], "implemented p, conflict"],
    [
      "a rewritten plan is amended",
      [[p(first)], [p(other), a("two", "x")]],
      "amended p, amended-plan",
    ],
    [
      "which an approval answers",
      [[p(first)], [p(other), a("two", "x"), approve(other)]],
      "implemented p",
    ],
    [
      "a deleted request still blocks",
      [
        [p(first), request],
        [{ "plans/p.review.json": null }, a("two", "2")],
      ],
      "implemented p, not-approved",
    ],
    [
      "an abandoned plan holds nothing",
      [[p(first)], [p(first, "abandoned"), a("two", "x")]],
      "abandoned p",
    ],
    ["nor does a landed one", [[a("two", "2"), p(first)], [a("two", "x")]], ""],
    [
      "what is done where a verdict was given has not landed",
      [[p(first + second)], [a("two", "2"), approve(first + second), { b: "b\n" }]],
      "implemented p",
    ],
    [
      "and is still due",
      [[p(first + second)], [a("two", "2"), approve(first + second), { ...a(), b: "b\n" }]],
      "implemented p, unexpected-state",
    ],
  ])("%s", async (_, pulls, expected) => {
    expect(await after(history, pulls)).toBe(expected);
  });
});

const listed = first + list("M c");
const moved = (text, status = "") => ({ "plans/p.mdx": null, ...p(text, status, "q") });

test.each([
  [
    "a letter stays fulfilled when its plan moves",
    [
      [p(listed, "in-progress"), { c: "1\n" }],
      [moved(listed, "in-progress")],
      [a("two", "2"), p(listed, "done", "q")],
    ],
    "implemented q",
  ],
  [
    "the work of an earlier plan of that name fulfils no letter",
    [
      [p(second + list("M c"), "done"), { b: "b\n", c: "1\n" }],
      [p(listed, "in-progress")],
      [a("two", "2"), p(listed, "done")],
    ],
    "implemented p, unexpected-state",
  ],
  [
    "an open plan may not move away from its verdicts",
    [[p(first), request], [moved(first)]],
    "broken-review",
  ],
  [
    "but one that is done may",
    [
      [p(first), approve(first)],
      [moved(first), a("two", "2")],
    ],
    "implemented q",
  ],
  [
    "a verdict's commit may be missing",
    [[p(first), verdicts({ text: first, base: "1".repeat(40) })], [a("two", "2")]],
    "implemented p",
  ],
  [
    "a listed file's diff must land as shown",
    [[p(first + list("M a"))], [a("two three four five", "x three four 5")]],
    "implemented p, conflict",
  ],
  [
    "the line beside that diff may change",
    [[p(first + list("M a"))], [a("one two three", "1 2 3")]],
    "implemented p",
  ],
  [
    "a review file that is broken on the base is no approval",
    [
      [p(first), { "plans/p.review.json": "{" }],
      [a("two", "2"), { "plans/p.review.json": null }],
    ],
    "implemented p, broken-review",
  ],
])("%s", async (_, pulls, expected) => {
  expect(await after("squash", pulls)).toBe(expected);
});

test("a shallow clone does not guess whether a letter was fulfilled", async () => {
  const origin = await tempRepository(start);
  branch(origin, "HEAD", [p(list("M c"), "in-progress"), { c: "1\n" }]);
  const repo = join(await tempFolder(), "clone");
  git(origin, ["clone", "--depth=1", `file://${origin}`, repo]);
  change(repo, p(list("M c"), "done"));
  await expect(judge(repo, "HEAD")).rejects.toThrow(/git fetch --unshallow/);
  change(repo, { c: "2\n" });
  expect(await judge(repo, "HEAD")).toBe("implemented p");
});

test("a plan behind a link holds the code of a subfolder, and sees changes outside it", async () => {
  const top = await tempRepository({ "app/a": a().a, "app/docs/p.mdx": first });
  symlinkSync("docs", join(top, "app/plans"));
  commit(top);
  change(top, { "app/a": a("two", "2").a });
  expect(await judge(join(top, "app"), "HEAD")).toBe("implemented p");
  change(top, { outside: "x\n" });
  expect(await judge(join(top, "app"), "HEAD")).toBe("implemented p, unplanned-change");
});

test("a plan that names a link holds the file behind it", async () => {
  const repo = await tempRepository({ ...start, ...p(planFor("link")) });
  symlinkSync("a", join(repo, "link"));
  commit(repo);
  change(repo, a("two", "x"));
  expect(await judge(repo, "HEAD")).toMatch(/^implemented p, .*conflict/);
});

test("only a picture that a plan shows is its own", async () => {
  const text = `![How](data.svg "How") ![Why](<./w y.png>), not b.svg.\n\n${first}`;
  const repo = await tempRepository({ ...start, ...p(text) });
  change(repo, a("two", "2"));
  for (const name of ["data.svg", "w y.png", "a.svg", "b.svg"])
    change(repo, { [`plans/${name}`]: "x" });
  const { problems } = await gate({ repo, since: "HEAD" });
  const unplanned = problems.filter(({ rule }) => rule === "unplanned-change");
  expect(unplanned.map(({ file }) => basename(file))).toEqual(["a.svg", "b.svg"]);
});

test.each([
  ["mdx", first + list("M c\nA d")],
  ["md", '```diff file="a"\n one\n-two\n+2\n three\n```\n\n```files\nM c\nA d\n```\n'],
])("`draft --update` and an approval make other work pass, in a .%s plan", async (type, source) => {
  const path = `plans/p.${type}`;
  const cwd = await tempRepository({ ...start, [path]: source, ...verdicts({ text: source }) });
  change(cwd, { ...a("two", "x"), c: "1\n", e: "e\n" });
  const prove = async () =>
    (await verify(cwd, [path, "--approved", "--expect=applied", "--since=base"])).rules;
  expect(await judge(cwd, "base")).toBe(
    "implemented p, conflict, unexpected-state, unplanned-change",
  );

  await runInProcess(["draft", "--update", path, "--base", "base"], { cwd });
  expect(await judge(cwd, "base")).toBe("amended p, amended-plan");
  expect(await prove()).toContain("amended-plan");

  const text = readFileSync(join(cwd, path), "utf8");
  expect(text).toContain("M c\n");
  change(cwd, verdicts({ text: source }, { text, base: head(cwd) }));
  expect(await judge(cwd, "base", { requireApproval: true })).toBe("implemented p");
  expect(await prove()).toEqual([]);
  expect((await verify(cwd, [path, "--approved", "--expect=applied"])).rules).toEqual([]);
});

test("the last part of a plan passes the gate, and the whole passes `verify --since`", async () => {
  const cwd = await tempRepository({ ...start, ...p(listed + second) });
  const since = branch(cwd, "HEAD", [
    { ...p(listed + second, "in-progress"), ...a("two", "2"), c: "1\n" },
  ]);
  change(cwd, { ...p(listed + second, "done"), b: "b\n" });
  expect(await judge(cwd, since)).toBe("implemented p");
  const { code } = await verify(cwd, ["plans/p.mdx", "--expect=applied", "--since=base"]);
  expect(code).toBe(0);
});
