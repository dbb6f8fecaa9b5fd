import { readPlan } from "@plandiff/plan";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seed } from "../../../../test/seed.ts";
import { proseChanges } from "./prose-changes.ts";

const fence = (info, body) => `\`\`\`${info}\n${body}\n\`\`\``;
const noted = (start, at) =>
  `<CodeDiff file="a.ts">\n${fence("diff", `@@ -${start} +${start},3 @@\n-a\n+b\n+c\n+b`)}\n<Annotation lines="${start + at}">Why.</Annotation>\n</CodeDiff>`;
const listed = (body) => `<FileChanges>\n${fence("files", body)}\n</FileChanges>`;

// Each part of a plan has some meanings, and each meaning has some spellings.
const parts = {
  "front matter": [
    ["---\ntitle: A\nrisk: low\n---", "---\ntitle: 'A' # later\nrisk: low\n---"],
    ["---\ntitle: B\nrisk: low\n---"],
    ["---\ntitle: A\nrisk: high\n---"],
  ],
  "a heading": [["## Steps", "Steps\n---"], ["### Steps"]],
  "a paragraph": [
    ["Wait *7* days.", "Wait\n_7_  days.", "Wait *7* days.\n\n{/* unseen */}"],
    ["Wait *700* days."],
    ["Wait \\*7\\* days."],
    ["> Wait *7* days."],
  ],
  "a task": [["- [ ] Ship", "* [ ] Ship"], ["- [x] Ship", "- [X] Ship"], ["- Ship"]],
  "a link": [
    ["See [it](/a).", "See [it][x].\n\n[x]: /a"],
    ["See [it](/b).", "See [it][x].\n\n[x]: /b"],
  ],
  "a list": [
    ["- one\n- two", "+ one\n+ two"],
    ["- one\n  - two"],
    ["1. one\n2. two", "1. one\n1. two"],
    ["- one\n\n  two"],
    ["- two\n- one"],
  ],
  "an annotation": [0, 1, 2].map((at) => [noted(1, at), noted(40, at)]),
  "a sketch": [
    [fence("ts", "run(1);"), "~~~ts\nrun(1);\n~~~"],
    [fence("ts", "run(2);")],
    [fence("ts", "  run(1);")],
  ],
  "a table": [["| a |\n| - |\n| 1 |", "|a|\n|---|\n|1|"], ["| a |\n| - |\n| 2 |"]],
  "a list's note": [
    [listed("M b.ts  # Small."), listed("M b.ts    # Small.")],
    [listed("M b.ts  # Large.")],
    [listed("M b.ts")],
  ],
};

async function changes(...texts) {
  const [earlier, later] = await Promise.all(texts.map((text) => readPlan(`${text}\n`)));
  for (const { problems } of [earlier, later])
    expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  return proseChanges(earlier, later);
}

test.each(Object.entries(parts))("%s differs by what it says, not by how", async (_, meanings) => {
  for (const [a, [text]] of meanings.entries()) {
    for (const [b, spellings] of meanings.entries()) {
      for (const other of spellings)
        expect((await changes(text, other)).length === 0, `${text}\n\n${other}`).toBe(a === b);
    }
  }
});

test("a plan's prose has no changes exactly when its reader sees none", async () => {
  const all = Object.values(parts);
  const numbers = fc.array(fc.nat(59), { minLength: all.length, maxLength: all.length });
  const pick = (items, number) => items[number % items.length];
  await fc.assert(
    fc.asyncProperty(
      ...[numbers, numbers, numbers, fc.nat(all.length * 2), fc.constantFrom("\n", "\r\n")],
      async (meant, spelt, respelt, edited, ending) => {
        const write = (spelling, at) =>
          all
            .map((part, index) => pick(pick(part, meant[index] + +(index === at)), spelling[index]))
            .join("\n\n");
        const found = await changes(write(spelt), write(respelt, edited).replaceAll("\n", ending));
        expect(found.length === 0).toBe(edited >= all.length);
      },
    ),
    { seed, numRuns: 60 },
  );
});

test("a Markdown plan's sketch, caption and folded text count too", async () => {
  const read = (text) => readPlan(text, { path: "plan.md" });
  const text = `Modify: \`a.ts\`\n\n${fence("ts", "run();")}\n\n<details>\n<summary>More</summary>\n\nLater.\n\n</details>\n`;
  const earlier = await read(text);
  for (const word of ["a.ts", "run", "More", "Later"]) {
    const found = proseChanges(earlier, await read(text.replace(word, "other")));
    expect(found.flat()).toContainEqual({ kind: "added", text: "other" });
  }
});
