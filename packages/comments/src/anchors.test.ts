import { readPlan } from "@plandiff/plan";
import fc from "fast-check";
import { expect, test } from "vitest";
import { codeDiff } from "../../../test/memory-repository.ts";
import { seed } from "../../../test/seed.ts";
import { locate, pin } from "./anchors.ts";
import { feedbackOf, formatFeedback } from "./feedback.ts";
import { planSubject } from "./subject.ts";

const distinctive = "retryWithBackoff(job)";
const subjectOf = async (text) => planSubject(await readPlan(text));
const added = (lines, file = "f") => codeDiff(file, lines.map((line) => `+${line}`).join("\n"));

/** Comments on some added lines, and tells which lines the comment is on after an edit. */
async function follow(before, [first, last], after, path = "f") {
  const subject = await subjectOf(added(before));
  const quote = before.slice(first, last + 1);
  const typed = { type: "lines", path: "f", side: "new", quote, before: "", after: "" };
  const anchor = pin(typed, subject, { diff: subject.diffs[0].id, first });
  const location = locate(JSON.parse(JSON.stringify(anchor)), await subjectOf(added(after, path)));
  return location.type === "lines" ? [location.first, location.last] : location.type;
}

test.each([
  ["lines above it", "a b c", 1, "x y a b c", [3, 3]],
  ["new lines on both sides", "a b c", 1, "a x b y c", [2, 2]],
  ["other neighbours", `a ${distinctive} c`, 1, `x ${distinctive} y`, [1, 1]],
  ["its own loss, and a lookalike elsewhere", "a() break b()", 1, "x() break y()", "outdated"],
  ["a repair of its quotes", "a f('x') c", 1, 'a f("x"); c', [1, 1]],
  ["a new twin", "a b c", 1, "b x a b c", [3, 3]],
  ["the loss of its twin", "a } b } c", 3, "a b } c", [2, 2]],
  ["its own loss, beside a twin", "a } b } c", 3, "a } b c", "outdated"],
  ["an edit of its text", "a b c", 1, "a B c", "outdated"],
  [
    "no change among identical lines",
    "x ".repeat(200).trim(),
    100,
    "x ".repeat(200).trim(),
    [100, 100],
  ],
])("a comment on a line after %s", async (_, before, at, after, expected) => {
  expect(await follow(before.split(" "), [at, at], after.split(" "))).toEqual(expected);
});

test("a comment follows its lines into a renamed file, but not a lookalike", async () => {
  expect(await follow(["a", "b", "c"], [1, 1], ["a", "b", "c"], "g")).toEqual([1, 1]);
  const [from, to] = [`a ${distinctive} c`, `x ${distinctive} y`].map((text) => text.split(" "));
  expect(await follow(from, [1, 1], to, "g")).toBe("outdated");
});

test("a comment on prose follows it through rewrapping, and knows its line", async () => {
  const typed = { type: "prose", quote: "five tries", before: "", after: "aretoomany" };
  const anchor = pin(
    typed,
    await subjectOf("Allow five tries.\n\nBut **five** tries are too many.\n"),
  );
  const rewrapped = await subjectOf(
    "# Plan\n\nAllow five tries.\n\nBut\n**five**\ntries are too many.\n",
  );
  expect(locate(anchor, rewrapped)).toEqual({ type: "prose", planLine: 6 });
  expect(locate(anchor, await subjectOf("Allow five tries.\n"))).toEqual({ type: "outdated" });
});

test("a comment on a word does not move to another sentence that has it", async () => {
  const typed = { type: "prose", quote: "never", before: "", after: "" };
  const anchor = pin(typed, await subjectOf("We never retry a payment.\n"));
  const typeIn = async (text) => locate(anchor, await subjectOf(text)).type;
  expect(await typeIn("The queue will never retry a refund.\n")).toBe("prose");
  expect(await typeIn("We retry a payment.\n\nLog it whenever it fails.\n")).toBe("outdated");
});

test("after random edits, a comment is on the text that it quoted, or is outdated", async () => {
  const word = fc.oneof(
    fc.constantFrom("a", "b", "}"),
    fc.noBias(fc.nat(999)).map((n) => `w${n}${distinctive}`),
  );
  const lines = fc.array(word, { minLength: 3, maxLength: 25, size: "max" });
  const edits = fc.array(
    fc.tuple(fc.noBias(fc.nat(30)), fc.nat(2), fc.array(word, { maxLength: 3 })),
    { maxLength: 4 },
  );
  const outcomes = { found: 0, outdated: 0 };
  await fc.assert(
    fc.asyncProperty(lines, edits, fc.nat(), fc.nat(2), async (before, changes, at, more) => {
      const first = at % before.length;
      const quote = before.slice(first, first + 1 + more);
      const after = [
        ...changes.reduce(
          (text, [start, count, words]) => text.toSpliced(start, count, ...words),
          before,
        ),
        "end",
      ];
      const result = await follow([...before, "end"], [first, first + quote.length - 1], after);
      outcomes[result === "outdated" ? result : "found"]++;
      if (result !== "outdated") expect(after.slice(result[0], result[1] + 1)).toEqual(quote);
      if (changes.length === 0) expect(result[0]).toBe(first);
      const count = (text) => ` ${text.join("  ")} `.split(` ${quote.join("  ")} `).length - 1;
      if (/w/.test(quote.join()) && count(before) === 1 && count(after) === 1)
        expect(result).not.toBe("outdated");
    }),
    { seed, numRuns: 300 },
  );
  expect(Math.min(outcomes.found, outcomes.outdated)).toBeGreaterThan(10);
});

/** What the author is told of a thread on a plan. */
async function printed(text, typed) {
  const plan = await readPlan(text);
  const subject = planSubject(plan);
  const anchor = pin({ before: "", after: "", ...typed }, subject);
  const thread = {
    id: "t",
    author: "R",
    time: "",
    text: "?",
    resolved: false,
    replies: [],
    anchor,
  };
  const review = { schemaVersion: 1, threads: [thread], verdicts: [] };
  return formatFeedback(await feedbackOf(review, { plan, subject, text: () => text }), "p.mdx");
}

test("prose below a diff, and in the front matter, is printed with its line", async () => {
  const text = `---\nowner: Ops\nrisk: Slight\n---\n\n${added([..."abcdefghijklmnop"])}\nAsk support.\n`;
  for (const quote of ["Ask support", "Slight"]) {
    const line = text.split("\n").findIndex((each) => each.includes(quote)) + 1;
    expect(await printed(text, { type: "prose", quote })).toContain(`the prose (p.mdx:${line})`);
  }
});

test("a thread on the second of two equal words says so", async () => {
  const text = "No retry.\n\nA retry may *start* a retry loop.\n";
  expect(await printed(text, { type: "prose", quote: "retry", after: "loop." })).toContain(
    "the prose, occurrence 2 of 2 on its line (p.mdx:3)",
  );
});

test.each([
  ["@@ -1,1 +1,2 @@\n a\n+b\n@@ -20,1 +21,1 @@\n-c\n+d", "f, new lines 2-21, across a gap"],
  ["@@\n a\n+b\n@@\n-c\n+d", "f, new side, across a gap"],
])("a range across a gap says so, and shows where", async (diff, heading) => {
  const on = (quote) =>
    printed(codeDiff("f", diff), { type: "lines", path: "f", side: "new", quote });
  const feedback = await on(["b", "d"]);
  expect(feedback).toContain(heading);
  expect(feedback).toMatch(/b\n`+\n\nThe diff leaves out lines here.\n\n`+\nd/);
  expect(await on(["a", "b"])).not.toContain("gap");
});

test("a comment that arrives after its word is gone is not pinned to another sentence", async () => {
  const typed = { type: "prose", quote: "support", before: "Askthe", after: "team." };
  expect(await printed("We support retries.\n", typed)).toContain("outdated");
});
