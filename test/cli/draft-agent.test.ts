import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { expect, test } from "vitest";
import { type Step, standIns } from "../agents/stand-ins.ts";
import { runCli, tempFolder } from "./run-cli.ts";
import { after, before, tempRepository, write } from "./verify-setup.ts";

async function setUp(steps: Step[] = [], names = ["a.txt", "b.txt"]) {
  const cwd = await tempRepository(Object.fromEntries(names.map((name) => [name, before])));
  write(cwd, Object.fromEntries(names.map((name) => [name, after])));
  const agents = await standIns(steps);
  const draft = (...args: string[]) => runCli(["draft", ...args], { cwd, env: agents.env });
  const asked = () => agents.calls().map(({ paths }) => paths);
  const read = (name: string) => readFileSync(join(cwd, name), "utf8");
  return { cwd, agents, draft, asked, read };
}

test.each(["claude", "codex"])("%s writes notes, and only new patches cost more", async (name) => {
  const { cwd, agents, draft, asked } = await setUp();
  const first = await draft("--agent", name);
  expect(first).toMatchObject({ code: 0, stderr: "" });
  expect(first.stdout).toMatch(/The summary\.\n\nA note on a\.txt\.\n\n<CodeDiff/);
  expect(await draft("--agent", name, "--fast")).toEqual(first);
  write(cwd, { "b.txt": "other\n" });
  await draft("--agent", name);
  expect(asked()).toEqual([["a.txt", "b.txt"], [], ["b.txt"], []]);

  const stored = readdirSync(agents.env.HOME, { recursive: true }) as string[];
  const modes = stored.map((each) => statSync(join(agents.env.HOME, each)).mode & 0o077);
  expect(stored.filter((each) => each.endsWith(".json"))).toHaveLength(5);
  expect(new Set(modes)).toEqual(new Set([0]));
});

test("an agent's markup stays text, and a note on lines that are not shown is dropped", async () => {
  const text = "import x from 'y'\n\n# {process.exit()} </Annotation> <script> [a](b) `<c>`";
  const annotations = [
    { side: "old", start: 2, end: 3, text },
    { side: "new", start: 3, end: 4, text: "Past the end." },
  ];
  const answer = { files: [{ path: "a.txt", note: text, annotations }] };
  const steps = [{ when: "=== ", answer }, { answer: { summary: text } }];
  const { cwd, draft, read } = await setUp(steps, ["a.txt"]);
  expect(await draft("--agent", "claude", "-o", "plan.mdx")).toMatchObject({
    code: 0,
    stderr:
      "warning: left out the note on `a.txt`:3-4: the diff does not show line 4 on the new side\n",
  });
  expect(read("plan.mdx").match(/^<Annotation.*/gm)).toEqual([
    '<Annotation lines="2-3" side="old">',
  ]);
  write(cwd, { "pretty.mdx": await format(read("plan.mdx"), { parser: "mdx" }) });
  const check = await runCli(["check", "--strict", "--standalone", "*.mdx"], { cwd });
  expect(check.code, check.stdout).toBe(0);
});

test("a failed batch leaves a draft with the other notes", async () => {
  const names = Array.from({ length: 13 }, (_, index) => `${index + 10}.txt`);
  const { draft, read } = await setUp([{ when: '=== "22.txt"', error: "Overloaded" }], names);
  const { code, stderr } = await draft("--agent", "codex", "-o", "plan.mdx");
  expect(code).toBe(1);
  expect(stderr).toMatch(/^error: no note for `22\.txt`: .*Overloaded\n$/);
  expect(read("plan.mdx").match(/^A note on/gm)).toHaveLength(12);
  expect(read("plan.mdx").match(/^<CodeDiff/gm)).toHaveLength(13);
});

test("nothing of an excluded file reaches the agent, however it was noted before", async () => {
  const files = [
    { path: "a.txt", note: "Goes with secret.txt.", annotations: [] },
    { path: "secret.txt", note: "The hidden note.", annotations: [] },
  ];
  const steps = [{ when: "=== ", answer: { files } }, { answer: { summary: "The hidden sum." } }];
  const { cwd, agents, draft } = await setUp(steps, ["a.txt", "secret.txt"]);
  write(cwd, { "secret.txt": "hidden line\n" });
  await draft("--agent", "claude");
  agents.script([]);
  write(cwd, { "new.txt": "new\n" });
  const { stdout } = await draft("--agent", "claude", "--exclude", "secret.*");
  expect(stdout).toContain("+hidden line");
  expect(stdout).not.toContain("The hidden sum.");
  const later = agents.calls().slice(2);
  expect(later).toHaveLength(2);
  expect(later.map(({ stdin }) => stdin).join()).not.toMatch(/secret|hidden/);
});

test("a summaries file needs no agent, and touches no cache", async () => {
  const { cwd, agents, draft, read } = await setUp();
  const notes = JSON.stringify({
    summary: "By hand.",
    files: { "a.txt": { annotations: [{ lines: 2, text: "Shorter." }] }, "b.txt": "Also." },
  });
  write(cwd, { "notes.json": notes });
  const { code, stdout } = await draft("--summaries", "notes.json");
  expect(code).toBe(0);
  expect(stdout).toMatch(/By hand\.\n\n.*lines="2">\n\nShorter\..*\nAlso\.\n/s);
  expect(read("notes.json")).toBe(notes);
  expect(readdirSync(agents.env.HOME)).toEqual([]);
});

test.each([
  [["--summaries", "none.json"], "there is no such file"],
  [["--summaries", "a.txt", "--agent", "claude"], "it is not JSON"],
  [["--summaries", "plan.mdx", "--agent", "claude"], "another flag"],
  [["--fast"], "needs --agent"],
])("%j is refused", async (args, message) => {
  const { cwd, draft, asked } = await setUp();
  const { code, stderr } = await draft("-o", "plan.mdx", ...args);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect([existsSync(join(cwd, "plan.mdx")), asked()]).toEqual([false, []]);
});

const utf16 = (text: string) => Buffer.from(text, "utf16le");
const crlf = (text: string) => text.replaceAll("\n", "\r\n");

test.each([
  ["CRLF", (text: string) => Buffer.from(crlf(text))],
  ["a BOM", (text: string) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16LE and CRLF", (text: string) => utf16(`\ufeff${crlf(text)}`)],
  ["UTF-16BE", (text: string) => utf16(`\ufeff${text}`).swap16()],
])("a summaries file with %s is read, and written back so", async (_, save) => {
  const { cwd, draft, read } = await setUp();
  const notes = '{\n  "files": { "a.txt": "Caf\u00e9 \u{1f600}" }\n}\n';
  const path = join(await tempFolder({ "notes.json": save(notes) }), "notes.json");
  const saved = await draft("--agent", "claude", "--summaries", path);
  expect(saved).toMatchObject({ code: 0, stdout: expect.stringContaining("Caf\u00e9 \u{1f600}") });
  write(cwd, { "notes.json": notes });
  expect(await draft("--agent", "claude", "--summaries", "notes.json")).toEqual(saved);
  expect(readFileSync(path)).toEqual(save(read("notes.json")));
});

test.each([
  ["Latin-1", Buffer.from('{ "summary": "Caf\u00e9" }', "latin1")],
  ["UTF-16 with no BOM", utf16('{ "summary": "Cafe" }')],
  ["UTF-32", utf16([..."\ufeff{}"].map((each) => `${each}\0`).join(""))],
])("a summaries file in %s is refused, and left as it is", async (_, bytes) => {
  const { draft } = await setUp();
  const path = join(await tempFolder({ "notes.json": bytes }), "notes.json");
  const { code, stderr } = await draft("--agent", "claude", "--summaries", path);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/(not UTF-8|zero bytes).*Save it as/)]);
  expect(readFileSync(path)).toEqual(bytes);
});

test("a draft with an agent loads neither the server nor React", async () => {
  const { cwd, agents } = await setUp();
  // V8 lists here every script that a process has loaded.
  const coverage = await tempFolder();
  const env = { ...agents.env, NODE_V8_COVERAGE: coverage };
  expect((await runCli(["draft", "--agent", "claude"], { cwd, env })).code).toBe(0);
  const loaded = readdirSync(coverage)
    .flatMap((name) => JSON.parse(readFileSync(join(coverage, name), "utf8")).result)
    .flatMap(({ url }) => /(?<=node_modules\/)[^/]+/.exec(url)?.[0] ?? []);
  expect(loaded).toContain("cross-spawn");
  expect(loaded.filter((name) => /react|hono/.test(name))).toEqual([]);
});
