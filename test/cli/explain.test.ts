import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { explainRule, toPlainText } from "../../packages/core/src/explain/index.ts";
import { findHidden, rules } from "../../packages/core/src/index.ts";
import { fixturesFolder } from "../fixtures.ts";
import { runCli, tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { bad } from "./sample-plans.ts";

test("prints a rule's text, its examples and the command that reports it", async () => {
  const { code, stdout } = await runCli(["explain", "unexpected-state"]);
  const example = (name) =>
    readFileSync(join(fixturesFolder, "rules/unexpected-state", name), "utf8").replace(
      /^(?=.)/gm,
      "    ",
    );
  expect(code).toBe(0);
  expect(stdout).toMatch(/^unexpected-state \(error\)\n\nA diff is not in the state/);
  expect(stdout).toContain(
    `Bad example, reported by \`plandiff verify --expect pending plan.mdx\`:\n\n${example("bad.mdx")}`,
  );
  expect(stdout).toContain(`Good example:\n\n${example("good.mdx")}`);
});

test("lists every rule when it is given none", async () => {
  const { code, stdout } = await runInProcess(["explain"]);
  expect(code).toBe(0);
  expect(stdout.match(/^\S+(?= +(error|warning) )/gm)).toEqual(rules.toSorted());
  expect(stdout).toMatch(/^moved-lines +warning +A hunk or a snippet has the wrong line numbers/m);
});

test.each([
  ["Hunk-Cuont", "Did you mean `hunk-count`?"],
  ["annotation", "Did you mean `annotation-range`, `annotation-content` or `annotation-text`?"],
  ["constructor", "Run `plandiff explain` to list the rules."],
])("%s is no rule", async (name, advice) => {
  expect(await runInProcess(["explain", name])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: `error: there is no rule named \`${name}\`. ${advice}\n`,
  });
});

test.each(rules)("%s has a short summary and details, and is safe to print", (rule) => {
  const explanation = explainRule(rule);
  const text = toPlainText(explanation);
  expect(explanation.summary).toMatch(/^.{1,60}\.$/);
  expect(explanation.details.length).toBeGreaterThan(0);
  expect(text.replaceAll("\n", " ")).toContain(explanation.details.join("  "));
  expect(findHidden(text)).toEqual([]);
});

test("a problem's url leads to the shipped page, which has a section for every rule", async () => {
  const { stdout } = await runCli(["check", "--format", "json", "-"], { input: bad });
  const url = new URL(JSON.parse(stdout).problems[0].url);
  expect(url.hash).toBe("#hunk-count");
  expect(readFileSync(url, "utf8").match(/(?<=<h2 id=")[^"]+/g)).toEqual(rules.toSorted());
});

test("the plugin reports problems from a CommonJS bundle, which holds no rule's text", async () => {
  const outfile = join(await tempFolder(), "bundle.cjs");
  const contents = `
    import { compile } from "@mdx-js/mdx";
    import plandiff from "plandiff/remark";
    compile(${JSON.stringify(bad)}, { remarkPlugins: [plandiff] }).catch((error) => console.log(error.message));`;
  buildSync({
    stdin: { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) },
    bundle: true,
    platform: "node",
    logLevel: "error",
    outfile,
  });
  const output = execFileSync(process.execPath, [outfile], { encoding: "utf8" });
  expect(output).toContain("Run `plandiff explain hunk-count` for details and examples.");
  expect(readFileSync(outfile, "utf8").includes(explainRule("hunk-count").summary)).toBe(false);
});
