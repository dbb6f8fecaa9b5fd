import { renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli/run-cli.ts";
import { commit, git, planFor, tempRepository, write } from "../../../test/cli/verify-setup.ts";
import { lines } from "../../../test/memory-repository.ts";
import { gate } from "./public.ts";

const words = "one two three four five six seven eight nine";
const a = (from = "", to = "") => ({ a: lines(words.replace(from, to)) });
const plan = planFor("a", "@@ -1,4 +1,4 @@\n one\n-two\n+2\n three\n four\n");
const insertion = planFor("a", "@@ -4,2 +4,3 @@\n four\n+new\n five\n");
const ending = planFor("a", "@@ -8,2 +8,2 @@\n eight\n-nine\n+9\n");
const other = planFor("b", "@@ -0,0 +1 @@\n+b\n");
const p = (text = plan) => ({ "plans/p.mdx": text });
const withStatus = (status, text = plan) => p(`---\nstatus: ${status}\n---\n\n${text}`);

/** Makes a commit of each step but the last, which is the change. A file of `null` is deleted. */
async function repositoryOf([first, ...steps]) {
  const repo = await tempRepository({ ...a(), ...first });
  for (const [index, step] of steps.entries()) {
    for (const [path, text] of Object.entries(step)) {
      if (text === null) rmSync(join(repo, path));
      else write(repo, { [path]: text });
    }
    if (index < steps.length - 1) commit(repo);
  }
  return repo;
}

async function verdict(steps, options = {}) {
  const { plans, problems } = await gate({
    repo: await repositoryOf(steps),
    since: "HEAD",
    ...options,
  });
  const outcomes = plans.map(
    ({ file, action, ok }) => `${action} ${basename(file)}${ok ? "" : "!"}`,
  );
  return [...outcomes, ...new Set(problems.map(({ rule }) => rule))].join(", ");
}

const stale = a("four", "4");
const staleThen = (word) => ({ a: stale.a.replace("two", word) });

test.each([
  [
    "new numbers, context and prose are no amendment",
    [p(), { ...a("two", "2"), ...p(`Why.\n\n${planFor("a")}`) }],
    "implemented p.mdx",
  ],
  [
    "lines that moved since the approval need nothing",
    [p(), a("one", "zero one"), a("one two", "zero one 2")],
    "implemented p.mdx",
  ],
  [
    "a plan that moves with its code is one plan",
    [p(), { ...a("two", "2"), "plans/p.mdx": null, "plans/done/q.mdx": plan }],
    "implemented q.mdx",
  ],
  [
    "a plan that is moved and rewritten is amended",
    [p(), { ...a("two", "x"), "plans/p.mdx": null, "plans/done/p.mdx": plan.replace("+2", "+x") }],
    "amended p.mdx!, amended-plan",
  ],
  [
    "a new name does not free it either",
    [p(), { ...a("two", "x"), "plans/p.mdx": null, "plans/q.mdx": plan.replace("+2", "+x") }],
    "implemented p.mdx!, implemented q.mdx, conflict",
  ],
  [
    "a plan overwritten with another change is amended",
    [p(), { b: "b\n", ...p(other) }],
    "amended p.mdx!, amended-plan",
  ],
  [
    "the same lines in another place are an amendment",
    [
      p(insertion),
      { ...a("seven", "seven new"), ...p(planFor("a", "@@ -7 +7,2 @@\n seven\n+new\n")) },
    ],
    "amended p.mdx!, amended-plan",
  ],
  [
    "a plan that loses its diffs still holds",
    [p(), { ...a("two", "x"), ...p("Nothing.\n") }],
    "implemented p.mdx!, conflict",
  ],
  ["half a plan fails", [p(plan + other), a("two", "2")], "implemented p.mdx!, unexpected-state"],
  [
    "other lines at the plan's place are held to it",
    [p(insertion), a("four", "four other")],
    "implemented p.mdx!, conflict",
  ],
  ["a deletion of its file removes no planned line", [p(insertion), { a: null }], "stale-plan"],
  [
    "but one that takes a planned line with it is held to it",
    [p(), { a: null }],
    "implemented p.mdx!, conflict",
  ],
  ["an edit beside its place is only near", [p(insertion), a("five", "5")], "stale-plan"],
  [
    "an edit of the next line does not free the planned one",
    [p(), a("three", "3"), a("two three", "x 3")],
    "implemented p.mdx!, conflict",
  ],
  [
    "a plan in progress may be revised after the code has moved on from what has landed",
    [
      p(plan + ending),
      { ...a("two", "2"), ...withStatus("in-progress", plan + ending) },
      a("two three", "II 3"),
      {
        ...a("two three four five six seven eight", "II 3 four five six seven 8"),
        ...withStatus("in-progress", plan + ending.replace("eight", "8")),
      },
      {
        ...a("two three four five six seven eight nine", "II 3 four five six seven 8 9"),
        ...withStatus("completed", plan + ending.replace("eight", "8")),
      },
    ],
    "implemented p.mdx",
  ],
  [
    "a listed file may have other lines where the plan removes some",
    [
      p(
        `${planFor("a", "@@ -1,3 +1,2 @@\n one\n-two\n three\n")}<FileChanges>\n\n\`\`\`files\nM a\n\`\`\`\n\n</FileChanges>\n`,
      ),
      a("two", "other"),
    ],
    "implemented p.mdx",
  ],
  ["an edit far from it is nothing", [p(), a("nine", "9")], ""],
  [
    "an edit that comes with the rebased plan is a revision",
    [p(), { ...stale, ...p(plan.replace("four", "4")) }],
    "revised p.mdx",
  ],
  ["a stale plan is rebased, and holds", [p(), stale, staleThen("2")], "implemented p.mdx"],
  ["and fails other code", [p(), stale, staleThen("x")], "implemented p.mdx!, conflict"],
  [
    "it holds its file under a new name",
    [p(), { a: null, c: a().a }, { c: a("two", "x").a }],
    "implemented p.mdx!, conflict",
  ],
  [
    "a plan merged with a placeholder holds",
    [p(plan.replace(/@@.*/, "@@ ... @@")), { ...a("two", "2"), ...p() }],
    "implemented p.mdx",
  ],
  ["a landed plan holds nothing", [p(), a("two", "2"), a("two", "x")], ""],
  [
    "nor does one whose lines have changed again",
    [p(), a("two", "2"), a("two", "x"), a("two", "y")],
    "",
  ],
  [
    "nor one whose new file was deleted since",
    [p(plan + other), { ...a("two", "2"), b: "b\n" }, { b: null }, { b: "x\n" }],
    "",
  ],
  [
    "and that one can be marked completed",
    [
      p(plan + other),
      { ...a("two", "2"), b: "b\n" },
      { ...a("two", "x"), b: null },
      withStatus("completed", plan + other),
    ],
    "edited p.mdx",
  ],
  [
    "a plan that is half done holds the rest",
    [p(plan + other), a("two", "2"), { b: "x\n" }],
    "implemented p.mdx!, conflict",
  ],
  [
    "so does one that brings back older code",
    [{ ...a("two", "2"), b: "b\n" }, { b: null }, p(plan + other), { b: "x\n" }],
    "implemented p.mdx!, conflict",
  ],
  [
    "a plan that has landed stays landed after a revert",
    [p(), a("two", "2"), a(), a("two", "x")],
    "",
  ],
  [
    "a new plan is not history for having a deleted one's name",
    [
      withStatus("completed", other),
      { ...a("two", "x"), "plans/p.mdx": null, "plans/next/p.mdx": plan.replace("-two", "-too") },
    ],
    "implemented p.mdx!, conflict, unplanned-change",
  ],
  [
    "a completed plan may get new context",
    [withStatus("completed"), withStatus("completed", planFor("a"))],
    "edited p.mdx",
  ],
  [
    "a diff that fits both states does not count as carried out",
    [
      p(planFor("a", "-two\n+nine\n") + other),
      { b: "b\n" },
      a("five", "5"),
      a("two three four five", "x three four 5"),
    ],
    expect.stringMatching(/^implemented p.mdx!/),
  ],
  ["nor a completed one", [withStatus("Completed"), a("two", "x")], ""],
  [
    "an old plan may move",
    [
      { ...p(), ...a("two", "x") },
      { "plans/p.mdx": null, "plans/old/q.mdx": plan },
    ],
    "",
  ],
  [
    "an old plan that is pending again is new",
    [withStatus("completed"), { b: "x\n", ...withStatus("completed", other) }],
    "implemented p.mdx!, conflict",
  ],
  ["a deleted plan is abandoned", [p(), { "plans/p.mdx": null }], "abandoned p.mdx"],
  [
    "a new plan that is applied already fails",
    [a("two", "2"), p()],
    "proposed p.mdx!, unexpected-state",
  ],
  [
    "a new plan cannot come completed",
    [{}, withStatus("completed")],
    "implemented p.mdx!, unexpected-state",
  ],
  [
    "two plans hold together",
    [p(), { ...a("two", "2"), b: "b\n", "plans/q.mdx": other }],
    "implemented p.mdx, implemented q.mdx",
  ],
  [
    "a page with no diff is not exempt",
    [p(), { ...a("two", "2"), "plans/index.mdx": "Hello.\n" }],
    "implemented p.mdx!, unplanned-change",
  ],
  [
    "a broken plan that the change leaves alone is not its fault",
    [p(plan.replace("-1,4", "-1,9").replace("two", "too")), { b: "b\n" }],
    "",
  ],
  [
    "a plan may be proposed beside the work of another on its file",
    [
      p(),
      { ...a("two", "2"), "plans/q.mdx": planFor("a", "@@ -8,2 +8,2 @@\n eight\n-nine\n+9\n") },
    ],
    "implemented p.mdx, proposed q.mdx",
  ],
  [
    "two plans may add their lines at one place in either order",
    [
      { ...p(insertion), "plans/q.mdx": insertion.replace("+new", "+more") },
      a("four", "four more new"),
    ],
    "implemented p.mdx, implemented q.mdx",
  ],
  [
    "a plan that supersedes another may keep one of its diffs",
    [
      p(plan + other),
      { ...a("two", "2"), ...withStatus("superseded", plan + other), "plans/q.mdx": plan },
    ],
    "abandoned p.mdx, implemented q.mdx",
  ],
  [
    "a plan's picture is no code",
    [{}, { ...a("two", "2"), ...p(`![How](./how.png)\n\n${plan}`), "plans/how.png": "\0" }],
    "implemented p.mdx",
  ],
  [
    "an overwritten plan cannot be completed",
    [p(), a("two", "x"), withStatus("done")],
    "implemented p.mdx!, conflict",
  ],
  ["a change to its file only warns", [p(), a("two", "x"), a("two", "y")], "stale-plan"],
  [
    "a Markdown plan holds",
    [{ "plans/p.md": '```diff file="a"\n one\n-two\n+2\n three\n```\n' }, a("two", "x")],
    "implemented p.md!, conflict",
  ],
])("%s", async (_, steps, expected) => {
  expect(await verdict(steps)).toEqual(expected);
});

test("excluded files are no code", async () => {
  const options = { exclude: ["*.lock"], requirePlan: true };
  expect(await verdict([{}, { ...p(), "x.lock": "x\n" }], options)).toBe("proposed p.mdx");
});

test("a mistyped path is an error, but an empty or a deleted folder is not", async () => {
  const repo = await repositoryOf([p(), { "plans/p.mdx": null }]);
  const run = (path) => gate({ repo, since: "HEAD", paths: [path] });
  await expect(run("plnas")).rejects.toThrow(/cannot find plnas/);
  renameSync(join(repo, "plans"), join(repo, "empty"));
  expect((await run("empty")).plans).toEqual([]);
  expect((await run("plans")).plans).toMatchObject([{ action: "abandoned" }]);
});

test("an abandoned plan does not meet requirePlan", async () => {
  const steps = [p(), { ...withStatus("abandoned"), ...a("two", "x") }];
  expect(await verdict(steps, { requirePlan: true })).toBe("abandoned p.mdx, unplanned-change");
});

test.each([["docs/rfc"], ["docs/rfc/[1].mdx"], ["docs/**/*.mdx"], ["."]])(
  "plans are found by %s",
  async (path) => {
    const steps = [{ "docs/rfc/[1].mdx": plan }, a("two", "2")];
    expect(await verdict(steps, { paths: [path] })).toBe("implemented [1].mdx");
  },
);

test("a shallow clone is told what to fetch, but only if the plan's files change", async () => {
  const repo = join(await tempFolder(), "clone");
  const origin = await repositoryOf([p(), stale, {}]);
  git(origin, ["clone", "--depth=1", `file://${origin}`, repo]);
  write(repo, { b: "b\n" });
  expect(await gate({ repo, since: "HEAD" })).toMatchObject({ plans: [], problems: [] });
  write(repo, staleThen("x"));
  await expect(gate({ repo, since: "HEAD" })).rejects.toThrow(/git fetch --unshallow/);
});
