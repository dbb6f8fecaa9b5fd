import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { checkout } from "./working-tree.ts";

const read = (path: string) => readFileSync(join(checkout, path), "utf8");

test("the README's error message is the one that plandiff prints", async () => {
  const [, command, shown] = read("README.md").match(/^\$ npx plandiff (.+?)\n(.+?)^````$/ms);
  const { stdout } = await runCli(command.split(" "), { cwd: checkout });
  expect(shown).toBe(stdout);
});

test("the theming page lists every public property", () => {
  const properties = (text: string) => new Set(text.match(/--plandiff-[a-z-]+/g));
  expect(properties(read("site/src/content/docs/guides/theming.mdx"))).toEqual(
    properties(read("dist/styles.css")),
  );
});

test("the README links every page, and its links lead to files", () => {
  const links = [...read("README.md").matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, path]) => path);
  const pages = globSync("site/src/content/docs/**/*.mdx", { cwd: checkout });
  expect(pages.filter((page) => !links.includes(page))).toEqual([
    "site/src/content/docs/index.mdx",
  ]);
  expect(links.filter((link) => !existsSync(join(checkout, link)))).toEqual([]);
});

test("the sidebar has the README's pages, in the same order", () => {
  const after = (file: string, start: string, pattern: RegExp) =>
    [...read(file).split(start)[1].matchAll(pattern)].map(([, slug]) => slug);
  expect(after("site/astro.config.ts", "sidebar:", /"(getting-started|\w+\/[\w-]+)"/g)).toEqual(
    after("README.md", "## Manual", /content\/docs\/(.+?)\.mdx/g),
  );
});
