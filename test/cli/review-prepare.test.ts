import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runInProcess } from "./run-in-process.ts";
import { serverInProcess } from "./start-server.ts";
import { before, planFor, tempRepository, write } from "./verify-setup.ts";

const args = ["review", "--wait", "--no-open", "p.mdx"];
const shorthand = planFor("a").replace("-1,3 +1,3", "...");

async function repository(plan: string) {
  const cwd = await tempRepository({ a: before });
  write(cwd, { "p.mdx": plan });
  async function approve() {
    const server = serverInProcess(args, { cwd });
    const { api } = await server.connect("stdout");
    const { revision } = (await api("state")).body;
    await api("comments/verdict", { id: "yes-1", verdict: "approved", comment: "", revision });
    return server.ended();
  }
  return { cwd, approve, text: () => readFileSync(join(cwd, "p.mdx"), "utf8") };
}

test("one command takes a plan from shorthand to its approval", async () => {
  const { approve, text } = await repository(shorthand);
  expect(await approve()).toMatchObject({ code: 0, stderr: expect.stringContaining("repaired") });
  expect(text()).toBe(planFor("a"));
});

test.each([
  ["conflict", shorthand.replace("-two", "-something else")],
  ["not-static", `${shorthand}\n<Chart />\n`],
])("a plan that is left with an error goes back unseen: %s", async (rule, plan) => {
  const { cwd } = await repository(plan);
  const { code, stdout, stderr } = await runInProcess(args, { cwd });
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(rule);
});

test("a plan with only warnings, or with its verdict, is not written to", async () => {
  const moved = planFor("a").replace("-1,3 +1,3", "-7,3 +7,3");
  const { cwd, approve, text } = await repository(moved);
  expect(await approve()).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("moved-lines"),
  });
  write(cwd, { a: before.replace("one", "first") });
  expect(await runInProcess(args, { cwd })).toMatchObject({ code: 0, stderr: "" });
  expect(text()).toBe(moved);
});
