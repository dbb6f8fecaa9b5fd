import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readPlan } from "@plandiff/plan";
import { expect, test } from "vitest";
import { commit, git, tempRepository, write } from "../../../test/cli/verify-setup.ts";
import { codeDiff, lines } from "../../../test/memory-repository.ts";
import { rebaseOntoWorktree } from "./rebase.ts";

const words = lines("one two three four five six seven");
const planText = (file, line = "two") =>
  codeDiff(file, `@@ -1,5 +1,5 @@\n one\n-${line}\n+2\n three\n four\n five`);
const head = (repo) => git(repo, ["rev-parse", "HEAD"]).trim();
const rebase = async (repo, text, path?) =>
  rebaseOntoWorktree({ path, plan: await readPlan(text) }, { repo });

test("starts from the newest commit at which a plan was pending, and follows the renames since", async () => {
  const repo = await tempRepository({ "app/src/a.txt": words });
  write(repo, { "other.txt": "x\n" });
  commit(repo);
  const pending = head(repo);
  write(repo, { "app/src/a.txt": words.replace("five", "FIVE") });
  commit(repo);
  git(repo, ["mv", "app/src", "app/lib"]);
  commit(repo);

  for (const [folder, prefix] of [
    [repo, "app/"],
    [join(repo, "app"), ""],
  ]) {
    const { from, plan } = await rebase(folder, planText(`${prefix}src/a.txt`));
    expect(from).toBe(pending);
    expect(plan.source).toBe(planText(`${prefix}lib/a.txt`).replace("five", "FIVE"));
    expect(await rebase(folder, planText(`${prefix}src/a.txt`, "deux"))).toEqual({
      type: "no-origin",
    });
  }

  git(repo, ["clone", "--depth=2", pathToFileURL(repo).href, "shallow"]);
  await expect(rebase(join(repo, "shallow"), planText("app/src/a.txt"))).rejects.toThrow(
    "git fetch --unshallow",
  );
});

test("no number of later commits hides the origin", async () => {
  const repo = await tempRepository({ a: words });
  const origin = head(repo);
  const branch = git(repo, ["symbolic-ref", "HEAD"]).trim();
  const commits = Array.from({ length: 2100 }, (_, n) => {
    const file =
      n % 10 === 0 ? `M 100644 inline a\ndata <<E\n${words.replace("four", "4")}${n}\nE\n` : "";
    return `commit ${branch}\ncommitter t <t@e> ${n} +0000\ndata 0\n${n === 0 ? `from ${origin}\n` : ""}${file}`;
  });
  git(repo, ["fast-import", "--quiet"], commits.join(""));
  git(repo, ["reset", "--hard"]);
  expect(await rebase(repo, planText("a"))).toMatchObject({ type: "rebased", from: origin });
});

const body = (name, last = "f") => `${name}\n${lines("a b c ret d e")}${last}\n`;
const change = codeDiff("a", "@@ -2,7 +2,7 @@\n a\n b\n c\n-ret\n+RET\n d\n e\n f");

async function resultOf(rebasing) {
  return (await (await rebasing).outcome.tree().read("a")).bytes.toString();
}

test("a change stays in the original when its function has been copied", async () => {
  const repo = await tempRepository({ a: body("pay") });
  write(repo, { a: body("pay", "f2") + body("refund") });
  commit(repo);
  expect(await resultOf(rebase(repo, change))).toBe(
    body("pay", "f2").replace("ret", "RET") + body("refund"),
  );
});

test.each(["committed", "approved"])(
  "a plan that was %s is not caught by a twin at its own line numbers",
  async (how) => {
    const repo = await tempRepository({ a: body("pay") });
    const path = join(repo, "plan.mdx");
    if (how === "committed") write(repo, { "plan.mdx": change });
    commit(repo);
    const verdict = {
      id: "v1",
      verdict: "approved",
      author: "r",
      time: "2026-01-01T00:00:00Z",
      base: head(repo),
      comment: "",
      text: change.split("\n"),
    };
    write(repo, { a: body("refund") + body("pay") });
    commit(repo);
    write(repo, { "plan.mdx": change });
    if (how === "approved") {
      write(repo, {
        "plan.review.json": JSON.stringify({ schemaVersion: 1, threads: [], verdicts: [verdict] }),
      });
    }
    expect(await resultOf(rebase(repo, readFileSync(path, "utf8"), path))).toBe(
      body("refund") + body("pay").replace("ret", "RET"),
    );
  },
);

test("a committed plan whose line was overwritten is in conflict, though a twin has its numbers", async () => {
  const [pay, refund] = ["pay", "refund"].map((name) => body(`// ${name}\n@${name}\n${name}`));
  const plan = change.replace("-2,7 +2,7", "-4,7 +4,7");
  const repo = await tempRepository({ a: pay, "plan.mdx": plan });
  write(repo, { a: refund + pay.replace("ret", "other") });
  commit(repo);
  expect(await rebase(repo, plan, join(repo, "plan.mdx"))).toMatchObject({ type: "conflict" });
});
