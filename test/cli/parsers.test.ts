import { spawnSync } from "node:child_process";
import { cp, mkdir, readdir, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { fixturesFolder } from "../fixtures.ts";
import { cliPath, runCli, tempFolder } from "./run-cli.ts";

const root = join(dirname(cliPath), "..");

/** Installs the built command without some packages, and gives what its `check` prints. */
async function checkWithout(missing: RegExp, ...args: string[]) {
  const folder = await tempFolder();
  await mkdir(join(folder, "node_modules"));
  // Sätteri is copied, since through a link it would find its binding where it really is.
  const copied = ["dist", "package.json", "node_modules/satteri"];
  for (const path of copied) await cp(join(root, path), join(folder, path), { recursive: true });
  for (const name of await readdir(join(root, "node_modules"))) {
    if (name === "satteri" || missing.test(name)) continue;
    await symlink(join(root, "node_modules", name), join(folder, "node_modules", name));
  }
  const cli = join(folder, "dist/cli.js");
  return spawnSync(process.execPath, [cli, "check", ...args], {
    cwd: fixturesFolder,
    encoding: "utf8",
  });
}

test("check gives the same report without Sätteri's native binding", async () => {
  const args = ["--format=json", "cases", "rules"];
  const { code, stdout } = await runCli(["check", ...args], { cwd: fixturesFolder });
  expect(code).toBe(1);
  const without = await checkWithout(/^@bruits$/, ...args);
  expect(without).toMatchObject({ status: 1, stderr: "" });
  // Each copy of the package links to its own page of rules.
  const report = (json) => json.replace(/file:.*(?=rules\.html)/g, "");
  expect(report(without.stdout)).toBe(report(stdout));
});

test("check does not load remark for an ordinary plan", async () => {
  expect(await checkWithout(/^remark-/, "demo/plan.mdx")).toMatchObject({ status: 0, stderr: "" });
  const { stderr } = await checkWithout(/^remark-|^@bruits$/, "demo/plan.mdx");
  expect(stderr).toMatch(/Cannot find package 'remark-/);
});
