import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { readPlanInHost } from "@plandiff/plan";
import { expect, test } from "vitest";
import { tempRepository, write } from "../../../test/cli/verify-setup.ts";
import { codeDiff, lines } from "../../../test/memory-repository.ts";
import { verifyPlan } from "./public.ts";
import { verifyPlans } from "./verify-plans.ts";

/** The states, then each problem's rule, for a base and the changes made to it. */
async function verdict(plan, base, changes, options = {}) {
  const repo = await tempRepository(base);
  for (const [name, text] of Object.entries(changes)) {
    if (text === null) rmSync(join(repo, name));
    else write(repo, { [name]: text });
  }
  const found = await verifyPlan(plan, { repo, expect: "applied", since: "base", ...options });
  const rules = found.problems.map(({ rule, file }) => (file ? `+${relative(repo, file)}` : rule));
  return [...found.results.map(({ state }) => state), ...rules].join(" ");
}

const f = (words) => ({ f: lines(words) });
const edit = "@@ -1,3 +1,3 @@\n a\n-b\n+B\n c";
const removal = "@@ -2 +1,0 @@\n-b";
const addition = "@@ -2,0 +3 @@\n+x";
const deletion = "--- a/f\n+++ /dev/null\n@@ -1,3 +0,0 @@\n-a\n-b\n-c";

test.each([
  ["a removal with no context", removal, f("a c"), "applied"],
  ["that removal left out", removal, {}, "pending unexpected-state"],
  ["a deletion", deletion, { f: null }, "applied"],
  ["that deletion left out", deletion, {}, "pending unexpected-state"],
  ["an addition that another change shifts", addition, f("z a b x c"), "applied +f"],
  ["an addition in the wrong place", addition, f("x a b c"), "pending unexpected-state +f"],
  ["an addition made twice", addition, f("a b x x c"), "applied +f"],
  ["an edit made differently", edit, f("a Z c"), "conflict conflict"],
  ["an edit left out beside another", edit, f("a b c z"), "pending unexpected-state +f"],
])("%s", async (_, diff, changes, expected) => {
  expect(await verdict(codeDiff("f", diff), f("a b c"), changes)).toBe(expected);
});

test("a diff that was applied at the base is a warning, and an error if it is the only one", async () => {
  const base = { ...f("a B c"), g: lines("a b c") };
  expect(await verdict(codeDiff("f", edit), base, {})).toBe(
    "applied already-applied unexpected-state",
  );
  const both = codeDiff("f", edit) + codeDiff("g", edit);
  expect(await verdict(both, base, { g: lines("a B c") })).toBe("applied applied already-applied");
});

test("the deletion of a file that never was does not pass", async () => {
  expect(await verdict(codeDiff("f", deletion), { g: "" }, {})).toBe(
    "applied already-applied unexpected-state",
  );
});

test("a diff that builds on another may be the only one left", async () => {
  const plan = codeDiff("f", edit) + codeDiff("f", "@@ -1,3 +1,3 @@\n a\n-B\n+Z\n c");
  expect(await verdict(plan, f("a b c"), f("a Z c"))).toBe("applied applied");
  expect(await verdict(plan, f("a b c"), f("a B c"))).toBe("applied pending unexpected-state");
});

test("a diff that fits the base twice does not pass", async () => {
  expect(await verdict(codeDiff("f", "-b\n+B"), f("b a b"), f("B a b"))).toBe(
    "applied unexpected-state ambiguous-match",
  );
});

test("an excluded file may change, but its diff must still be carried out", async () => {
  const run = (now) => verdict(codeDiff("f", edit), f("a b c"), f(now), { exclude: ["f"] });
  expect(await run("z a B c")).toBe("applied");
  expect(await run("z a b c")).toBe("pending unexpected-state");
});

test("a diff with a wrong annotation is still compared", async () => {
  const plan = codeDiff("f", edit, '<Annotation lines="9">Off.</Annotation>\n\n');
  expect(await verdict(plan, f("a b c"), f("a B c"))).toBe("applied annotation-range");
});

test("a path that a diff merely mentions is still compared", async () => {
  const plan = codeDiff(
    "logo.png",
    "diff --git a/f b/logo.png\nrename from f\nrename to logo.png\nBinary files a/f and b/logo.png differ",
  );
  expect(await verdict(plan, f("a"), f("z"), { exclude: ["*.png"] })).toBe(
    "skipped unexpected-state +f",
  );
});

test("a text diff does not excuse a file that was binary", async () => {
  expect(await verdict(codeDiff("f", edit), { f: "a\n\0" }, f("a B c"))).toBe(
    "skipped unexpected-state +f",
  );
});

test("a character that the file's encoding lacks does not pass for its low byte", async () => {
  const latin1 = (text) => ({ f: Buffer.from(text, "latin1") });
  expect(
    await verdict(codeDiff("f", "@@ -1 +1,2 @@\n é\n+€"), latin1("é\n"), latin1("é\n¬\n")),
  ).toContain("unpatchable");
});

test("a plan with no diff does not pass", async () => {
  expect(await verdict("# Plan\n", f("a"), {})).toBe("unexpected-state");
});

test("a diff that changes nothing does not count as carried out", async () => {
  expect(await verdict(codeDiff("f", "@@ -1,2 +1,2 @@\n a\n b"), f("a b"), {})).toBe(
    "applied unexpected-state",
  );
  expect(await verdict(codeDiff("f", "@@ -1 +1 @@\n-a\n+a"), f("a b"), {})).toBe(
    "applied unexpected-state identical-lines",
  );
});

test("a plan that deletes what another creates waits for it, in either order", async () => {
  const creation = codeDiff("f", "@@ -0,0 +1,3 @@\n+a\n+b\n+c");
  const sources = [codeDiff("f", deletion) + codeDiff("g", edit), creation];
  const repo = await tempRepository({ g: lines("a b c") });
  const problems = async (order) => {
    const files = order.map((source) => ({ plan: readPlanInHost(source) }));
    const found = await verifyPlans(files, { repo, expect: "applied", since: "base" });
    return found.plans.flatMap(({ problems }) => problems.map(({ rule }) => rule));
  };
  write(repo, { g: lines("a B c") });
  expect(await problems(sources)).toEqual([]);
  expect(await problems(sources.toReversed())).toEqual([]);
  write(repo, f("a b c"));
  expect(await problems(sources)).toContain("unexpected-state");
});

test("work that was formatted is reported once, with what was found first", async () => {
  const repo = await tempRepository(f("a b c d e f g h i j k"));
  const problemsWith = async (words) => {
    write(repo, f(words));
    return (await verifyPlan(codeDiff("f", edit), { repo, expect: "applied", since: "base" }))
      .problems;
  };
  expect(await problemsWith("a B; c d e f g h i j k")).toMatchObject([
    {
      message: "Found `B;` at line 2 of `f`, expected `B`, as the plan has it (fence line 4)",
      hint: expect.stringContaining("`plandiff draft --update`"),
    },
  ]);
  const [, other] = await problemsWith("a B; c d e f g h i j K");
  expect(other.diff).toMatch(/^(?!.*B;).*\+K/s);
});
