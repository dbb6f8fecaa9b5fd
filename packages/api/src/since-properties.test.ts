import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { commit, git, planFor, tempRepository, write } from "../../../test/cli/verify-setup.ts";
import { seed } from "../../../test/seed.ts";
import { verifyPlan } from "./public.ts";

const line = fc.constantFrom("a\n", "a\n", "a\n", "b\n", "}\n", "\n");
const edit = fc.record({
  at: fc.noBias(fc.nat(99)),
  remove: fc.nat(2),
  add: fc.array(line, { maxLength: 2 }),
});
const file = fc.record({
  base: fc.array(line, { minLength: 1, maxLength: 30, size: "max" }),
  edits: fc.array(edit, { minLength: 1, maxLength: 3 }),
  work: fc.constantFrom("done", "done", "nothing", "half", "twice", "misplaced"),
});

const edited = (lines, edits, shift = 0) =>
  edits.reduce(
    (text, { at, remove, add }) => text.toSpliced((at + shift) % (text.length + 1), remove, ...add),
    lines,
  );

const trees = {
  done: ({ base, edits }) => edited(base, edits),
  nothing: ({ base }) => base,
  half: ({ base, edits }) => edited(base, edits.slice(0, edits.length >> 1)),
  twice: ({ base, edits }) => edited(base, [...edits, ...edits]),
  misplaced: ({ base, edits }) => edited(base, edits, 2),
};

test.each([0, 1, 2, 3])(
  "with %i lines of context, a file passes exactly when it is the base with the patch applied",
  async (context) => {
    const files = fc.sample(file, { seed: seed + context, numRuns: 250 });
    const version = (make) => Object.fromEntries(files.map((each, n) => [n, make(each).join("")]));
    const repo = await tempRepository(version(trees.nothing));
    write(repo, version(trees.done));
    const patch = git(repo, ["diff", `-U${context}`]);
    git(repo, ["checkout", "."]);
    git(repo, ["apply", "--unidiff-zero"], patch);
    const planned = files.map((_, n) => readFileSync(join(repo, `${n}`), "utf8"));
    const plan = patch
      .split(/(?<=\n)(?=diff --git )/)
      .flatMap((diff) => {
        const name = / a\/(\d+)/.exec(diff)[1];
        // Every other file has a diff for each hunk.
        const parts = name % 2 ? diff.split(/(?<=\n)(?=@@)/).slice(1) : [diff];
        return parts.map((part) =>
          planFor(name, part.startsWith("@@") ? `--- a/${name}\n+++ b/${name}\n${part}` : part),
        );
      })
      .join("");
    const verify = (ref?) => verifyPlan(plan, { repo, ref, expect: "applied", since: "base" });
    expect((await verify()).problems).toEqual([]);

    const actual = version((each) => trees[each.work](each));
    write(repo, actual);
    commit(repo);
    const { problems, results } = await verify("HEAD");
    const blamed = problems
      .filter(({ severity }) => severity === "error")
      .map(({ file, place }) =>
        file ? basename(file) : results.findLast(({ line }) => line <= place.start.line).file,
      );
    const wrong = Object.keys(actual).filter((name) => actual[name] !== planned[name]);
    expect(wrong.length).toBeGreaterThan(80);
    expect(new Set(blamed)).toEqual(new Set(wrong));

    // A file that nobody touched has one error for each diff, which says that it is pending.
    for (const name of wrong.filter((each) => files[each].work === "nothing")) {
      const states = results.filter(({ file }) => file === name).map(({ state }) => state);
      expect(states, name).toEqual(blamed.filter((each) => each === name).map(() => "pending"));
    }
  },
);
