import { describe, expect, test } from "vitest";
import { planModel, readPlanInHost } from "../../packages/plan/src/index.ts";
import { caseFixtures, ruleFixtures } from "../fixtures.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { validFixtures } from "./valid-fixtures.ts";

// One that has a CR already cannot be saved with other line endings and stay the same plan.
const isPlain = ({ source }) => !source.includes("\r");
const valid = validFixtures().filter(isPlain);
const all = [
  ...new Map([...valid, ...caseFixtures(), ...ruleFixtures()].map((f) => [f.file, f])).values(),
].filter(isPlain);
const demo = valid.find(({ file }) => file === "demo/plan.mdx").source;

const crlf = (text: string) => text.replaceAll("\n", "\r\n");
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");

type Save = (text: string) => string | Buffer;
const lossless: [string, Save][] = [
  ["a BOM", (text) => `\ufeff${text}`],
  ["CRLF", crlf],
  ["UTF-16 LE and CRLF, as Windows PowerShell writes", (text) => utf16(crlf(text))],
  ["UTF-16 BE", (text) => utf16(text).swap16()],
  ["no final newline", (text) => text.replace(/\n$/, "")],
];

async function checkSaved(save: Save) {
  const cwd = await tempFolder(
    Object.fromEntries(all.map(({ file, source }) => [file, save(source)])),
  );
  const args = ["check", "--standalone", "--format", "json"];
  const { code, stdout, stderr } = await runInProcess(args, { cwd });
  // An edit's offsets and text follow the file's line endings, so only their number is compared.
  const report = JSON.parse(stdout, (key, value) => (key === "edits" ? value.length : value));
  return { code, stderr, ...report };
}

async function modelOf(content: string | Buffer, name = "plan.mdx") {
  const cwd = await tempFolder({ [name]: content });
  const { code, stdout, stderr } = await runInProcess(["build", name, "--format", "json"], { cwd });
  return { code, stderr, blocks: stdout && JSON.parse(stdout).blocks.map(withoutId) };
}

const withoutId = ({ id, ...block }) => block;
const blocksOf = (source: string) => planModel(readPlanInHost(source)).blocks.map(withoutId);
const same = { code: 0, stderr: "", blocks: JSON.parse(JSON.stringify(blocksOf(demo))) };
let asWritten: ReturnType<typeof checkSaved> | undefined;

describe.each(lossless)("saved with %s", (_, save) => {
  test("every fixture has the same problems in the same places", async () => {
    asWritten ??= checkSaved((text) => text);
    expect(await asWritten).toMatchObject({ code: 1, files: all.length });
    expect(await checkSaved(save)).toEqual(await asWritten);
  });

  test("the demo has the same model", async () => {
    expect(await modelOf(save(demo))).toEqual(same);
  });
});

describe.each([" ", "  ", "\t"])("with %j at the end of every line", (padding) => {
  test.each(valid)("$file is the same, or the spaces are named", ({ source }) => {
    const padded = source.replaceAll("\n", `${padding}\n`);
    const known = readPlanInHost(source).problems.map(({ message }) => message);
    const problems = readPlanInHost(padded).problems.filter(
      ({ message }) => !known.includes(message),
    );
    if (problems.length === 0) expect(blocksOf(padded)).toEqual(blocksOf(source));
    for (const { message, hint } of problems) expect(`${message} ${hint}`).toMatch(/spaces/);
  });
});

test.each([
  ["Latin-1", Buffer.from(`Café\n\n${demo}`, "latin1"), "not UTF-8 (line 1), perhaps Latin-1"],
  ["UTF-16 with no BOM", Buffer.from(demo, "utf16le"), "UTF-16 without a byte order mark"],
])("%s is named", async (_, bytes, cause) => {
  expect(await modelOf(bytes)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

describe.each(["NFC", "NFD"])("accents in %s", (form) => {
  test("in the plan's own path", async () => {
    expect(await modelOf(demo, "été 2/café.mdx".normalize(form))).toEqual(same);
  });

  test("in `file`, against the path as git quotes it", async () => {
    const file = "café.ts".normalize(form);
    const header = '--- "a/caf\\303\\251.ts"\n+++ "b/caf\\303\\251.ts"';
    const plan = `<CodeDiff file="${file}">\n\n\`\`\`diff\n${header}\n@@ -1 +1 @@\n-a\n+b\n\`\`\`\n\n</CodeDiff>\n`;
    expect(await modelOf(plan)).toMatchObject({
      code: 0,
      stderr: "",
      blocks: [{ file, newPath: "café.ts" }],
    });
  });
});
