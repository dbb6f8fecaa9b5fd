import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fixPlan } from "../../packages/api/src/public.ts";
import { seed } from "../seed.ts";
import { tempFolder } from "./run-cli.ts";

const line = fc.constantFrom(
  ..."abcdef",
  "",
  " ",
  "-- x",
  "++ y",
  "@@ -1 +1 @@",
  "function f() {",
  "é",
);
const file = fc
  .tuple(fc.array(line, { maxLength: 30, size: "max" }), fc.constantFrom("\n", "\n", ""))
  .map(([lines, ending]) => (lines.length > 0 ? lines.join("\n") + ending : ""));
const counts = fc.array(fc.constantFrom("", ",0", ",1", ",2", ",3", ",7", ",40"), { minLength: 2 });

const plan = (diff: string) => `<CodeDiff file="a">\n\n\`\`\`diff\n${diff}\`\`\`\n\n</CodeDiff>\n`;

test("--fix restores git's headers, whatever their counts were changed to", async () => {
  const cwd = await tempFolder();
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const property = fc.asyncProperty(
    file,
    file,
    fc.nat(3),
    counts,
    async (old, next, context, wrong) => {
      fc.pre(old !== next);
      writeFileSync(join(cwd, "old"), old);
      writeFileSync(join(cwd, "new"), next);
      const args = ["diff", "--no-index", `-U${context}`, "old", "new"];
      const { stdout } = spawnSync("git", args, { cwd, env, encoding: "utf8" });
      const diff = stdout.slice(stdout.indexOf("\n@@") + 1);
      let used = 0;
      const count = () => wrong[used++ % wrong.length];
      const corrupt = diff.replace(
        /^@@ -(\d+)\S* \+(\d+)\S* @@/gm,
        (header, oldStart, newStart) => {
          const changed = `@@ -${oldStart}${count()} +${newStart}${count()} @@`;
          // A count of 1 that is spelt out is not wrong.
          return changed.replaceAll(",1 ", " ") === header ? header : changed;
        },
      );
      fc.pre(corrupt !== diff);

      const { text } = await fixPlan(plan(corrupt));
      expect(text).toBe(plan(diff));
    },
  );
  await fc.assert(property, { seed, numRuns: 150 });
});
