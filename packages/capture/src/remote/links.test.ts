import { expect, test } from "vitest";
import { linksOn } from "./links.ts";

const linksAt = (url: string) => linksOn({ name: "origin", url, fetchUrl: url }, "H", "B");

test.for([
  ["git@github.com:a/b.git", "github.com/a/b", "tree/H", "compare/B...H"],
  ["ssh://git@ssh.github.com:443/a/b.git/", "github.com/a/b", "tree/H", "compare/B...H"],
  ["https://me:p@ss@GitHub.com/a/b?token=x", "github.com/a/b", "tree/H", "compare/B...H"],
  ["https://token@gitlab.com/a/b/c.git", "gitlab.com/a/b/c", "-/tree/H", "-/compare/B...H"],
  ["git@bitbucket.org:a/b", "bitbucket.org/a/b", "src/H", "branches/compare/H%0DB"],
  ["codeberg.org:/a/b.git", "codeberg.org/a/b", "src/commit/H", "compare/B...H"],
])("links to %s", ([url, home, source, compare]) => {
  expect(linksAt(url)).toEqual({
    source: `https://${home}/${source}`,
    compare: `https://${home}/${compare}`,
  });
});

test.for([
  "../github.com/a/b",
  "file://github.com/a/b",
  "https://github.com.example.com/a/b",
  "https://github.com@example.com/a/b",
  'https://github.com/a/"><b>',
])("has no links for %s", (url) => {
  expect(linksAt(url)).toEqual({});
});
