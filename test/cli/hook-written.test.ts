import { join } from "node:path";
import { expect, test } from "vitest";
import { markdownPlan, session } from "./hook-setup.ts";
import { runCli } from "./run-cli.ts";
import { after, git, planFor, write } from "./verify-setup.ts";

const silence = { code: 0, stderr: "", answer: undefined };
const wrong = planFor("a").replace("-two", "-something else");
const written = (file_path: string, tool_name = "Write") => ({
  hook_event_name: "PostToolUse",
  tool_name,
  tool_input: { file_path },
});

test("a written plan's problems go back, until it applies, and not once it is implemented", async () => {
  const { cwd, feed, run } = await session();
  const path = join(cwd, "it's.mdx");
  write(cwd, { "it's.mdx": wrong });
  expect(await feed(written(path))).toEqual({
    ...silence,
    answer: { decision: "block", reason: expect.stringMatching(/was written.*\(conflict\)/s) },
  });

  write(cwd, { "it's.mdx": planFor("a").replace("-1,3 +1,3", "...") });
  expect((await feed(written(path, "Edit"))).answer.reason).toContain(
    ` verify --fix --repo ${cwd} "${cwd}/it's.mdx"`,
  );
  await run("verify", "--fix", path);
  expect(await feed(written(path))).toEqual(silence);
  write(cwd, { a: after });
  expect(await feed(written(path))).toEqual(silence);
  write(cwd, { a: "rewritten\n", "it's.mdx": `---\nstatus: completed\n---\n\n${planFor("a")}` });
  expect(await feed(written(path))).toEqual(silence);
});

test("warnings do not block, and a long list is cut short", async () => {
  const { cwd, feed } = await session();
  write(cwd, { "moved.mdx": planFor("a").replace("-1,3 +1,3", "-7,3 +7,3") });
  expect((await feed(written(join(cwd, "moved.mdx")))).answer).toEqual({
    hookSpecificOutput: {
      hookEventName: "PostToolUse",
      additionalContext: expect.stringContaining("verify --fix"),
    },
  });
  const many = Array.from({ length: 40 }, (_, index) => planFor(`missing-${index}`));
  write(cwd, { "many.mdx": many.join("") });
  const { reason } = (await feed(written(join(cwd, "many.mdx")))).answer;
  expect(reason).toContain("34 more problems");
  expect(reason.length).toBeLessThan(3000);
});

test("each plan of a Codex patch is checked, from the folder that Codex is in", async () => {
  const { cwd, feed } = await session();
  write(cwd, { "src/new.mdx": wrong, "moved.md": markdownPlan("else"), "src/quoted.mdx": wrong });
  const command = `*** Begin Patch
*** Add File: new.mdx
+*** Add File: quoted.mdx
*** Update File: old.md
*** Move to: ../moved.md
*** Delete File: gone.mdx
*** End Patch`;
  const { answer } = await feed({
    hook_event_name: "PostToolUse",
    cwd: join(cwd, "src"),
    tool_name: "apply_patch",
    tool_input: { command },
  });
  expect(answer.decision).toBe("block");
  expect(answer.reason.match(/[\w.]+(?= was written)/g)).toEqual(["new.mdx", "moved.md"]);
});

test("plan mode's file is held to the project, even inside a repository of settings", async () => {
  const { env, feed } = await session();
  git(env.HOME, ["init"]);
  const path = join(env.HOME, ".claude/plans/p.md");
  write(env.HOME, { ".claude/plans/p.md": markdownPlan() });
  expect(await feed(written(path))).toEqual(silence);
  write(env.HOME, { ".claude/plans/p.md": markdownPlan().replace(" one", "@@ ... @@\n one") });
  expect((await feed(written(path))).answer.reason).toContain(
    "Replace line 6 with:\n```\n@@ -1,3 +1,3 @@\n```",
  );
});

test("any other file or event gets no answer, and loads no parser", async () => {
  const { cwd, feed } = await session();
  write(cwd, {
    "code.ts": wrong,
    "page.mdx": "Use `<CodeDiff>` {",
    "notes.md": "```diff\n-a\n+b\n```\n",
    "example.md": `\`\`\`\`md\n${markdownPlan("else")}${wrong}\`\`\`\`\n`,
    "plan.mdx": wrong,
    "refuse.mjs": `export const resolve = (name, context, next) =>
      /^(?:satteri|remark|unified|mdast|zod|diff$|hono|react)/.test(name)
        ? Promise.reject(new Error("loaded " + name)) : next(name, context);`,
    "register.mjs": `(await import("node:module")).register("./refuse.mjs", import.meta.url);`,
  });
  const noParsers = { NODE_OPTIONS: `--import=${join(cwd, "register.mjs")}` };
  for (const event of [
    ...["code.ts", "page.mdx", "notes.md", "absent.mdx"].map((name) => written(join(cwd, name))),
    written(join(cwd, "plan.mdx"), "Read"),
    { hook_event_name: "Later" },
    { hook_event_name: "PermissionRequest", tool_name: "Bash", tool_input: { plan: "Run." } },
    { hook_event_name: "Stop", last_assistant_message: "Done.", transcript_path: null },
  ]) {
    expect(await feed(event, noParsers, runCli)).toEqual(silence);
  }
  expect(await feed(written(join(cwd, "example.md")))).toEqual(silence);
  // A plan does need them, and a failure of ours blocks nothing.
  expect(await feed(written(join(cwd, "plan.mdx")), noParsers, runCli)).toEqual({
    code: 1,
    stderr: expect.stringContaining("loaded"),
    answer: undefined,
  });
});

test.each([
  [[], "{", "not JSON"],
  [["--later"], "{}", "unknown argument"],
])("wrong use never gives the exit code that blocks: %j %s", async (args, input, message) => {
  const { cwd, env } = await session();
  expect(await runCli(["hook", ...args], { cwd, env, input })).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
