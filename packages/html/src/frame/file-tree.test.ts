import { expect, test } from "vitest";
import { filesIn, fileTree, filterFiles } from "./file-tree.ts";

const paths = ["app/x/[id].tsx", "README.md", "src/a.ts", "src/lib/B.ts", "src/a.test.ts"];
const files = paths.map((path) => ({ path }));

test("a folder stands where its first file does, joined with a folder that is its only child", () => {
  const tree = fileTree([...files, { path: "app/x/y.ts" }]);
  expect(tree.map((node) => node.name ?? node.file.path)).toEqual(["app/x", "README.md", "src"]);
  expect(filesIn(tree)[1].path).toBe("app/x/y.ts");
});

test.each([
  ["", paths],
  ["LIB b", ["src/lib/B.ts"]],
  ["*.ts", paths.slice(2)],
  ["src/*.ts !test !lib", ["src/a.ts"]],
  ["src/**/b.*", ["src/lib/B.ts"]],
  ["*.md *.tsx", paths.slice(0, 2)],
  ["*.{md,tsx}", paths.slice(0, 2)],
  ["!*.ts !", paths.slice(0, 2)],
  ["[id]", ["app/x/[id].tsx"]],
  ["*[", []],
  ["*(\\", []],
  ["*[z-a", []],
])("the filter %j", (filter, wanted) => {
  expect(filterFiles(files, filter).map(({ path }) => path)).toEqual(wanted);
});
