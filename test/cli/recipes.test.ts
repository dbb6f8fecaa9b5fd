import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fixturesFolder } from "../fixtures.ts";
import { project } from "./npm-project.ts";
import { bad, good } from "./sample-plans.ts";

describe("the pre-commit hook", () => {
  async function hooked() {
    const repository = await project();
    copyFileSync(
      join(fixturesFolder, "recipes/pre-commit"),
      join(repository.cwd, ".git/hooks/pre-commit"),
    );
    return repository;
  }

  test("checks what is staged, not what is on disk", async () => {
    const { shell, must, write } = await hooked();
    write("plans/a.mdx", bad);
    must("git add -A");
    write("plans/a.mdx", good);
    expect(shell("git commit -m Plan")).toEqual({
      status: 1,
      output: expect.stringContaining("plans/a.mdx:6:1 error hunk-count"),
    });

    must("git add -A");
    write("plans/a.mdx", bad);
    must("git commit -m Plan");
    expect(shell("cd plans; git commit -am Worse").status).toBe(1);
  });

  test("takes any file name", async () => {
    const { shell, write } = await hooked();
    const names = ["-a.mdx", "a b.mdx", "é.mdx", "[a]*.mdx", "a\nb.mdx", `"it's $a".mdx`, "A.MDX"];
    for (const name of names) write(name, bad);
    expect(shell("git add -A; git commit -m Plans")).toEqual({
      status: 1,
      output: expect.stringContaining("7 errors in 7 files."),
    });
  });

  test("checks a Markdown plan, and no other Markdown", async () => {
    const { shell, must, write } = await hooked();
    write("README.md", "```diff\nnonsense\n```\n");
    must("git add -A; git commit -m Readme");
    write("plans/a.md", "```diff file=a.ts\nnonsense\n```\n");
    expect(shell("git add -A; git commit -m Plan").status).toBe(1);
  });

  test("passes a commit that has no plan to check", async () => {
    const { must, write } = await hooked();
    write("old.mdx", bad);
    must("git add -A; git commit --no-verify -m Old");
    must("echo b > a.ts; git commit -am Code");
    must("ln -s old.mdx link.mdx; git add -A; git commit -m Link");
    must("git rm old.mdx; git commit -m Remove");
  });
});
