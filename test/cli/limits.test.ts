import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { cliPath, tempFolder } from "./run-cli.ts";

/** Runs Node with a small heap and limited CPU time. Past either, it dies of a signal. */
function runCapped(cwd: string, ...args: string[]) {
  const node = [process.execPath, "--max-old-space-size=200", ...args];
  return spawnSync("sh", ["-c", 'ulimit -t 40 && exec "$@"', "sh", ...node], {
    cwd,
    encoding: "utf8",
  });
}

const fence = (body: string) =>
  `<CodeDiff file="a.ts">\n\n\`\`\`diff\n${body}\`\`\`\n\n</CodeDiff>\n`;
const plan = (prose: string) => `${fence("-a\n+b\n")}\n${prose}\n`;
// Few enough levels to stay within the limit on prose, so that the nesting is what is refused.
const nest = (open: string, close = "") => plan(`${open.repeat(1e5)}a${close.repeat(1e5)}`);

const plans = {
  "size.mdx": plan("a\n\n".repeat(12e6)),
  "diff.mdx": fence("+\n".repeat(5e6)),
  "snippet.mdx": fence("a\n".repeat(5e6)).replaceAll("CodeDiff", "CodeSnippet"),
  "unclosed.mdx": fence("+\n".repeat(5e6)).replace("```\n", ""),
  "quotes.mdx": nest(">"),
  "lists.mdx": nest("- "),
  "indented.mdx": plan(Array.from({ length: 2000 }, (_, n) => `${"  ".repeat(n)}- a`).join("\n")),
  "tags.mdx": nest("<div>\n", "\n</div>"),
  "inline-tags.mdx": nest("a <b>", "</b>"),
  "strong.mdx": nest("*", "*"),
  "emphasis.mdx": nest("_a ", " a_"),
  "brackets.mdx": nest("[", "]"),
  "images.mdx": nest("![", "](a)"),
  "braces.mdx": nest("{", "}"),
};

const dist = (name: string) => JSON.stringify(new URL(`../../dist/${name}`, import.meta.url));

describe("a plan past a limit is refused within the caps", () => {
  test("by check", async () => {
    const { status, stdout } = runCapped(
      await tempFolder(plans),
      cliPath,
      "check",
      "--format=json",
    );
    expect(status).toBe(1);
    expect(JSON.parse(stdout).problems.map(({ file, rule }) => [file, rule])).toEqual(
      Object.keys(plans)
        .sort()
        .map((file) => [file, "limit"]),
    );
  });

  test.each(["size.mdx", "diff.mdx", "lists.mdx"])("by build: %s", async (file) => {
    const cwd = await tempFolder({ [file]: plans[file] });
    const { status, stderr } = runCapped(cwd, cliPath, "build", file);
    expect(status).toBe(1);
    expect(stderr).toMatch(/:1 error limit/);
  });

  test("by the plugin", async () => {
    const script = `
      import { readFileSync } from "node:fs";
      import { compile } from "@mdx-js/mdx";
      import plandiff from ${dist("remark.js")};
      for (const path of process.argv.slice(1)) {
        await compile(readFileSync(path, "utf8"), { remarkPlugins: [plandiff] })
          .catch(({ problems }) => console.log(problems.map(({ rule }) => rule).join()));
      }`;
    const folder = await tempFolder(plans);
    const paths = Object.keys(plans).map((file) => `${folder}/${file}`);
    const { stdout } = runCapped(
      import.meta.dirname,
      "--input-type=module",
      "-e",
      script,
      ...paths,
    );
    expect(stdout).toBe("limit\n".repeat(paths.length));
  });
});

test("JavaScript too deep for a native parser's stack is a problem, not a crash", async () => {
  const deep = `${"!".repeat(200_000)}a`;
  const cwd = await tempFolder({
    "attribute.mdx": plan(`<a b={${deep}} />`),
    "export.mdx": plan(`export const a = ${deep}`),
    "expression.mdx": plan(`{${deep}}`),
    "quoted.mdx": plan(
      `> export const a = ${deep}\n\n- export const a = ${deep}\n\n export ${deep}\n\n{a b}`,
    ),
  });
  const { status, stdout } = runCapped(cwd, cliPath, "check", "--format=json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).problems).toHaveLength(4);
});
