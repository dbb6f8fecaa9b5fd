import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { seed } from "../../../test/seed.ts";
import { mergeReviews } from "./merge.ts";
import { addVerdict, applyOperation } from "./operations.ts";
import { emptyReview, formatReview, parseReview, type ReviewFile } from "./review-file.ts";
import { latestVerdicts } from "./standing.ts";
import { joinConflict } from "./store.ts";

const kinds = ["add", "reply", "edit", "delete", "resolve", "reopen", "yes", "no"] as const;
type Step = [kind: (typeof kinds)[number], target?: number, second?: number];

/** A copy of a review after one reviewer's steps. Clocks may stand still or go back. */
function after(base: ReviewFile, author: string, ...steps: Step[]) {
  const review = structuredClone(base);
  for (const [index, [kind, target = 0, second = index]] of steps.entries()) {
    vi.setSystemTime(second * 1000);
    const [id, text] = [`${author}-${index}`, `${author} says ${index}`];
    const thread = review.threads[target % review.threads.length]?.id;
    const apply = (operation: Parameters<typeof applyOperation>[1]) =>
      applyOperation(review, operation, { author });
    if (kind === "yes" || kind === "no") {
      const verdict = kind === "yes" ? "approved" : "changes-requested";
      addVerdict(review, { id, verdict, author, base: null, comment: text, text: ["a", "b"] });
    } else if (kind === "add" || !thread)
      apply({ type: "add", id, text, anchor: { type: "review" } });
    else if (kind === "reply") apply({ type: "reply", id, thread, text });
    else if (kind === "edit") apply({ type: "edit", id: thread, text });
    else if (kind === "delete") apply({ type: "delete", id: thread });
    else apply({ type: "resolve", id: thread, resolved: kind === "resolve" });
  }
  return review;
}
afterEach(() => vi.useRealTimers());

function read(text: string) {
  const parsed = parseReview(text);
  if ("error" in parsed) throw new Error(parsed.error);
  return parsed.review;
}
const merged = (...reviews: ReviewFile[]) =>
  reviews.reduce((a, b) => read(formatReview(mergeReviews(a, b))));
const commentsOf = ({ threads }: ReviewFile) => threads.flatMap((each) => [each, ...each.replies]);

test("merging loses nothing, in any order and when repeated", () => {
  const steps = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(2), fc.nat(3)), {
    maxLength: 8,
  });
  const property = fc.property(steps, steps, steps, steps, (shared, first, second, third) => {
    const base = after(emptyReview(), "base", ...shared);
    const [a, b, c] = [
      after(base, "ana", ...first),
      after(base, "bo", ...second),
      after(base, "cy", ...third),
    ];
    const all = merged(a, b, c);
    for (const other of [merged(c, b, a), merged(b, merged(c, a)), merged(all, a, b, all)])
      expect(formatReview(other)).toBe(formatReview(all));

    for (const side of [a, b, c]) {
      expect(all.verdicts).toEqual(expect.arrayContaining(side.verdicts));
      expect(latestVerdicts(all.verdicts)).toEqual(
        expect.arrayContaining(latestVerdicts(side.verdicts)),
      );
      for (const { id, text, edited } of commentsOf(side)) {
        const kept = commentsOf(all).find((each) => each.id === id);
        const wordings = [kept, ...(kept?.otherWordings ?? [])].map((each) => each?.text);
        if (edited || !kept?.edited) expect(wordings).toContain(text);
      }
    }
  });
  fc.assert(property, { seed, numRuns: 200 });
});

test.each<[string, Step[], Step[], Step[], boolean]>([
  ["an old copy does not reopen a thread", [], [["resolve"]], [], true],
  ["a reply that the resolver has not seen does", [], [["resolve"]], [["reply"]], false],
  ["a reply after the resolving does", [["resolve"]], [], [["reply"]], false],
  ["a reopening does", [["resolve"]], [], [["reopen"]], false],
  ["it can be resolved again", [["resolve"], ["reopen"]], [], [["resolve"]], true],
])("%s", (_, shared, ours, theirs, resolved) => {
  const base = after(emptyReview(), "base", ["add"], ...shared);
  const { threads } = merged(after(base, "ana", ...ours), after(base, "bo", ...theirs));
  expect(threads).toMatchObject([{ resolved }]);
});

test("old verdicts keep their order though the clock went back, and unknown fields stay", () => {
  const old = after(emptyReview(), "ana", ["yes", 0, 9], ["no", 0, 1]);
  for (const verdict of old.verdicts) delete verdict.replaces;
  const all = merged(emptyReview(), read(formatReview({ ...old, extra: 1 })));
  expect(latestVerdicts(all.verdicts)).toMatchObject([{ verdict: { id: "ana-1" } }]);
  expect(all.extra).toBe(1);
});

test("two different verdicts with one id are refused", () => {
  const sides = [after(emptyReview(), "ana", ["yes"]), after(emptyReview(), "ana", ["no"])];
  expect(() => mergeReviews(...sides)).toThrow("two different verdicts have the id ana-0");
});

const folder = mkdtempSync(join(tmpdir(), "plandiff-merge-"));
afterAll(() => rmSync(folder, { recursive: true }));

function mergeWithGit(
  sides: Record<"ours" | "base" | "theirs", ReviewFile>,
  style = "--diff3",
  ending = "\n",
) {
  vi.useRealTimers();
  for (const [name, review] of Object.entries(sides))
    writeFileSync(join(folder, name), formatReview(review).replaceAll("\n", ending));
  spawnSync("git", ["merge-file", style, "ours", "base", "theirs"], { cwd: folder });
  return join(folder, "ours");
}

test("a thread is open if git cleanly merges its resolving with a reply", () => {
  const base = after(emptyReview(), "base", ["add"], ["reply"]);
  const [ours, theirs] = [after(base, "ana", ["resolve"]), after(base, "bo", ["reply"])];
  const text = readFileSync(mergeWithGit({ ours, base, theirs }), "utf8");
  expect(text).toContain('"resolved": true');
  expect(read(text).threads).toMatchObject([{ resolved: false, replies: { length: 2 } }]);
});

test.each([
  ["--no-diff3", "\n"],
  ["--diff3", "\n"],
  ["--diff3", "\r\n"],
])("joins the sides of a conflict from git merge-file %s, with %j", async (style, ending) => {
  const base = after(emptyReview(), "base", ["add"], ["yes"]);
  const ours = after(base, "ana", ["reply"], ["add"], ["no"]);
  const theirs = after(base, "bo", ["reply"], ["add"], ["yes"]);
  const file = mergeWithGit({ ours, base, theirs }, style, ending);
  expect(() => read(readFileSync(file, "utf8"))).toThrow(/conflict markers.*--merge/);
  expect(await joinConflict(file)).toBe(true);
  expect(await joinConflict(file)).toBe(false);
  expect(readFileSync(file, "utf8")).toBe(formatReview(merged(ours, theirs)));
});

test("refuses a file with a repeated key, but not one that quotes a key", () => {
  const text = formatReview(after(emptyReview(), 'ana", "id": {"', ["no"]));
  expect(read(text).verdicts).toHaveLength(1);
  const both = text.replace('"time"', '"verdict": "approved",\n"time"');
  expect(() => read(both)).toThrow(/line 9 repeats the key `verdict`.*--merge/);
});
