import { createRequire } from "node:module";
import { join } from "node:path";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { fixturesFolder } from "../fixtures.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { bad, good } from "./sample-plans.ts";

const check = (format: string, args: string[], options) =>
  runInProcess(["check", "--format", format, ...args], options);

test("json lists the repairs", async () => {
  const cwd = await tempFolder({ "a.mdx": bad });
  expect(JSON.parse((await check("json", ["--fix"], { cwd })).stdout)).toMatchObject({
    problems: [],
    fixed: [
      {
        file: "a.mdx",
        line: 6,
        column: 1,
        rule: "hunk-count",
        changes: [{ from: "@@ -1,2 +1 @@", to: "@@ -1 +1 @@" }],
      },
    ],
  });
});

describe("github", () => {
  test("annotates an error and a warning", async () => {
    const cwd = await tempFolder({ "a.mdx": bad, "b.mdx": good.replace("+b", "+b\u202e") });
    const { code, stdout } = await check("github", [], { cwd });
    expect(code).toBe(1);
    expect(stdout.split("\n").slice(0, 3)).toEqual([
      expect.stringMatching(
        /^::error file=a\.mdx,line=6,endLine=6,col=1,endColumn=13,title=plandiff hunk-count::a\.mdx:6: Found .+%0AThe header .+%0ARun `plandiff explain hunk-count` .+$/,
      ),
      expect.stringMatching(/^::warning file=b\.mdx,line=8,/),
      "1 error and 1 warning in 2 files.",
    ]);
  });

  test("gives no columns for a problem of several lines", async () => {
    const cwd = await tempFolder({ "a.mdx": "<CodeDiff\n  file={\n1}\n/>" });
    expect((await check("github", [], { cwd })).stdout).toContain(
      "file=a.mdx,line=2,endLine=3,title=",
    );
  });

  test("escapes names and messages", async () => {
    const cwd = await tempFolder({ "a,b::c%0A\nd.mdx": good.replace("+b", "+b\n50%0A\u001b") });
    const { stdout } = await check("github", [], { cwd });
    expect(stdout).toMatch(
      /^::error file=a%2Cb%3A%3Ac%250A%0Ad\.mdx,[^\n]+`50%250A<U\+001B>`[^\n]+\n1 error/,
    );
  });

  test.each([
    ["the repository", { ".git/HEAD": "" }],
    ["a workspace without git", {}],
  ])("counts paths from %s", async (_name, files) => {
    const root = await tempFolder({ ...files, "docs/a.mdx": bad, "b.mdx": bad });
    const env = { GITHUB_WORKSPACE: ".git/HEAD" in files ? undefined : root };
    const { stdout } = await check("github", ["a.mdx", "../b.mdx", "-"], {
      cwd: join(root, "docs"),
      env,
      input: bad,
    });
    expect(stdout.match(/^::error [^,:]+/gm)).toEqual([
      "::error file=docs/a.mdx",
      "::error file=b.mdx",
      "::error title=plandiff hunk-count",
    ]);
  });

  test("tells of repairs, and of paths that it could not check", async () => {
    const cwd = await tempFolder({ "a.mdx": bad });
    const { code, stdout } = await check("github", ["--fix", "a.mdx", "gone.mdx"], { cwd });
    expect(code).toBe(2);
    expect(stdout).toMatch(/^::error title=plandiff::cannot read gone\.mdx/);
    expect(stdout).toContain(
      "\n::notice file=a.mdx,line=6,title=plandiff fixed hunk-count::a.mdx:6: Replaced",
    );
  });
});

describe("sarif", () => {
  const require = createRequire(import.meta.url);
  const validate = new Ajv({ schemaId: "id", meta: false, format: "full" })
    .addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"))
    .compile(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));

  async function validRun(args: string[], options) {
    const log = JSON.parse(
      (await runInProcess(["check", "--format", "sarif", ...args], options)).stdout,
    );
    validate(log);
    expect(validate.errors).toBeNull();
    expect(JSON.stringify(log)).not.toMatch(/"file:/);
    return log.runs[0];
  }

  test("is valid for every example, and links each result to its rule", async () => {
    const args = ["--standalone", "rules", "cases"];
    const { results, tool } = await validRun(args, { cwd: fixturesFolder });
    expect(results.length).toBeGreaterThan(100);
    for (const { ruleId, ruleIndex } of results) {
      expect(tool.driver.rules[ruleIndex]).toMatchObject({
        id: ruleId,
        shortDescription: { text: expect.any(String) },
        fullDescription: { text: expect.any(String) },
        help: { text: expect.any(String) },
      });
    }
    expect(tool.driver.rules.find(({ id }) => id === "hunk-count")).toMatchObject({
      shortDescription: { text: "A hunk's header has the wrong line counts." },
      fullDescription: { text: expect.stringContaining("counts. A hunk has more or fewer lines") },
      help: {
        text: expect.stringContaining("Bad example:\n\n    <CodeDiff"),
        markdown: expect.stringContaining("**Good example**:\n\n````mdx\n<CodeDiff"),
      },
    });
  });

  test("has a URI that leads to the file, a region, and a fix that repairs it", async () => {
    const name = "docs/é #1: [50%]?.mdx";
    const root = await tempFolder({ ".git/HEAD": "", [name]: `\ufeff${bad}` });
    const { results, originalUriBaseIds } = await validRun([], { cwd: join(root, "docs") });
    const { artifactLocation, region } = results[0].locations[0].physicalLocation;
    const { uri, uriBaseId } = artifactLocation;
    expect(uri).toBe("docs/%C3%A9%20%231%3A%20%5B50%25%5D%3F.mdx");
    expect(Object.keys(originalUriBaseIds)).toEqual([uriBaseId]);
    expect(region).toEqual({ startLine: 6, startColumn: 1, endLine: 6, endColumn: 14 });

    const [{ deletedRegion, insertedContent }] =
      results[0].fixes[0].artifactChanges[0].replacements;
    const { charOffset, charLength } = deletedRegion;
    expect(
      bad.slice(0, charOffset) + insertedContent.text + bad.slice(charOffset + charLength),
    ).toBe(good);
  });

  test("leads from the root to a plan outside the repository", async () => {
    const folder = await tempFolder({ "repo/.git/HEAD": "", "a.mdx": bad });
    const { results } = await validRun([join(folder, "a.mdx")], { cwd: join(folder, "repo") });
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("../a.mdx");
  });

  test("keeps a plan's text from becoming a placeholder or a link", async () => {
    const { results } = await validRun(["-"], { input: good.replace("+b", "+b\n{0} [a](1)") });
    expect(results[0].message.text).toContain("`{{0}} \\[a\\](1)`");
  });

  test("tells of repairs and failures apart from the results", async () => {
    const cwd = await tempFolder({ "a.mdx": bad });
    expect(await validRun(["--fix", "a.mdx", "gone.mdx"], { cwd })).toMatchObject({
      results: [],
      invocations: [
        {
          executionSuccessful: false,
          toolExecutionNotifications: [{ level: "error" }, { level: "note" }],
        },
      ],
    });
  });
});

test("a snippet's marks are in its JSON", async () => {
  const cwd = await tempFolder({
    "p.mdx": "<CodeSnippet>\n\n```ts {1,3-4}\na\nb\nc\nd\n```\n\n</CodeSnippet>\n",
  });
  const { stdout } = await runInProcess(["build", "p.mdx", "--format", "json", "-o", "-"], { cwd });
  expect(JSON.parse(stdout).blocks[0].marks).toEqual([1, 3, 4]);
});
