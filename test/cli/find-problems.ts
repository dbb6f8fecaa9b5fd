import { compile } from "@mdx-js/mdx";
import remarkPlandiff from "plandiff/remark";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import { VFile } from "vfile";
import { type Fixture, fixturesFolder } from "../fixtures.ts";
import { runCli } from "./run-cli.ts";

/** Runs the built `check` once over all the fixtures, and gives a way to look up each one's problems. */
export async function checkAll(fixtures: Fixture[], ...flags: string[]) {
  const args = ["check", "--format", "json", ...flags, ...fixtures.map(({ file }) => file)];
  const { code, stdout } = await runCli(args, { cwd: fixturesFolder });
  const { files, problems } = JSON.parse(stdout);
  const problemsOf = ({ file }: Fixture) =>
    problems
      .filter((problem) => problem.file === file)
      .map(({ file: _file, fixable: _fixable, edits: _edits, ...problem }) => problem);
  return { code, files, problemsOf };
}

/** Compiles a fixture with the built plugin, and gives its messages in the form that `check` prints. */
export async function compileWithPlugin({ file: path, source }: Fixture) {
  const file = new VFile({ path, value: source });
  const remarkPlugins = [remarkFrontmatter, remarkGfm, remarkPlandiff];
  const error = await compile(file, { remarkPlugins }).then(
    () => undefined,
    (thrown) => thrown,
  );
  const problems = file.messages.map(({ place, ruleId, fatal, reason, note, url, fenceLine }) => ({
    line: place.start.line,
    column: place.start.column,
    endLine: place.end.line,
    endColumn: place.end.column,
    fenceLine,
    rule: ruleId,
    severity: fatal ? "error" : "warning",
    message: reason,
    hint: note,
    url,
  }));
  return { error, problems };
}
