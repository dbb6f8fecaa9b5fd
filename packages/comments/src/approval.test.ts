import { readPlan } from "@plandiff/plan";
import { expect, test } from "vitest";
import { approvalOf, approvalOfChange } from "./approval.ts";
import { addVerdict } from "./operations.ts";
import { emptyReview, parseReview } from "./review-file.ts";

const fence = (diff, info = "diff file=a") => `\`\`\`${info}\n${diff}\n\`\`\`\n`;
const mdx = (diff) => `<CodeDiff file="a">\n\n${fence(diff, "diff")}\n</CodeDiff>\n`;
const edit = "@@ -1,3 +1,3 @@\n one\n-two\n+2\n three";
const added = (mode) => `diff --git a/a b/a\n${mode}--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+x`;
const list = (entries) => fence(entries, "files");
const other = fence("-x\n+y", "diff file=b");
const [yes, no] = ["approved", "changes-requested"];

function verdict(id, kind, author, second, more = {}) {
  const time = `2026-01-01T00:00:0${second}Z`;
  return { id, verdict: kind, author, time, base: null, comment: "", text: ["text"], ...more };
}
const stored = (verdicts) => parseReview(JSON.stringify({ ...emptyReview(), verdicts })).review;

test.each([
  ["new numbers, context and prose", mdx(edit), `New.\n\n${mdx("@@ -7 +7 @@\n-two\n+2")}`, true],
  ["MDX for Markdown", fence(edit), mdx(edit), true],
  ["Markdown for MDX", mdx(edit), fence(edit), true],
  ["CRLF in the plan", mdx(edit), `New.\n\n${mdx(edit)}`.replaceAll("\n", "\r\n"), true],
  ["files in another order", `${fence(edit)}\n${other}`, `${other}\n${fence(edit)}`, true],
  ["another line", mdx(edit), mdx(edit.replace("+2", "+2 ")), false],
  ["another file", fence(edit), fence(edit, "diff file=b"), false],
  ["a run that is split", fence(" a\n+b\n+c\n d"), fence(" a\n+b\n d\n+c"), false],
  ["no final newline", mdx(added("")), mdx(`${added("")}\n\\ No newline at end of file`), false],
  ["the usual mode", mdx(added("")), mdx(added("new file mode 100644\n")), true],
  ["another mode", mdx(added("")), mdx(added("new file mode 100755\n")), false],
  ["a block that cannot be read", mdx(edit), `${mdx(edit)}\n<CodeDiff file="b" />\n`, false],
  ["a list with other notes and order", list("A a # New.\nb"), list("b\nA a # Other."), true],
  ["a list in MDX", `<FileChanges>\n\n${list("b")}\n</FileChanges>\n`, list("b"), true],
  ["a longer list", list("b"), list("b\nc"), false],
  ["another letter", list("M a"), list("D a"), false],
  ["the same prose", "Do it.\n", "Do it.\r\n", true],
  ["other prose, with no diff", "Do it.\n", "Undo it.\n", false],
  ["other prose, with a sketch", fence(edit, "diff"), `New.\n\n${fence(edit, "diff")}`, false],
])("an approval and %s", async (_, before, now, isApproved) => {
  const review = stored([verdict("v", yes, "Ann", 1, { text: before.split("\n") })]);
  const plan = await readPlan(now, { path: "p.md" });
  expect((await approvalOf(review, plan)).isApproved).toBe(isApproved);
});

const request = verdict("a1", no, "Ann", 5, { text: ["older"] });
const dismissal = verdict("b1", yes, "Bob", 6, { dismisses: ["a1"] });
const branch = { replaces: [] };

test.each([
  ["nobody has spoken", [], false],
  ["another's request stands", [request, verdict("b1", yes, "Bob", 6)], false],
  ["its reviewer approves later", [request, verdict("a0", yes, "Ann", 6)], true],
  ["or in the same second", [request, verdict("a0", yes, "Ann", 5)], true],
  ["or after the clock went back", [request, verdict("a0", yes, "Ann", 1)], true],
  ["a request follows as the clock goes back", [verdict("a0", yes, "Ann", 9), request], false],
  ["the request is dismissed", [request, dismissal], true],
  ["and stays so", [request, dismissal, verdict("b2", yes, "Bob", 7)], true],
  ["but is made again", [request, dismissal, verdict("a2", no, "Ann", 7)], false],
  ["two branches differ in time", [verdict("a0", yes, "Ann", 6), { ...request, ...branch }], true],
  ["two branches tie", [request, verdict("a2", yes, "Ann", 5, branch)], false],
])("in any order, once read: %s", (_, verdicts, isApproved) => {
  const review = stored(verdicts);
  const outcome = approvalOfChange(review, "text");
  expect(outcome.isApproved).toBe(isApproved);
  expect(approvalOfChange(stored(review.verdicts.toReversed()), "text")).toEqual(outcome);
});

test("only an approval dismisses, and only a request that is there", () => {
  const review = stored([request]);
  expect(() => addVerdict(review, { ...dismissal, verdict: no })).toThrow("Only an approval");
  expect(() => addVerdict(review, { ...dismissal, dismisses: ["zz"] })).toThrow("no request");
  expect(review.verdicts).toHaveLength(1);
});
