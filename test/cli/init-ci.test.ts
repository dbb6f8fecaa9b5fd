import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../package/working-tree.ts";
import { runInProcess } from "./run-in-process.ts";
import { tempRepository, write } from "./verify-setup.ts";
import { workflowForms } from "./workflow-forms.ts";
import { readWorkflow, workflowPath } from "./workflow-runner.ts";

const init = (cwd: string, ...flags: string[]) => runInProcess(["init", "--ci", ...flags], { cwd });
const installOf = (cwd: string) =>
  readWorkflow(cwd).jobs.plans.steps.find(({ id }) => id === "install").run;
const project = (plandiff: string, folder = ".") => ({
  [`${folder}/package.json`]: JSON.stringify({ devDependencies: { plandiff } }),
});
const locked = (...args) => ({
  ...project(...args),
  [`${args[1] ?? "."}/package-lock.json`]: "plandiff",
});

test.each(workflowForms)("the workflow installs plandiff for %s", async (_, files, flags, text) => {
  const cwd = await tempRepository(files);
  expect(await init(cwd, ...flags)).toMatchObject({ code: 0, stderr: "" });
  expect(installOf(cwd)).toContain(text);
});

test("an npm project gets the workflow that the manual shows", async () => {
  const cwd = await tempRepository(locked("file:plandiff.tgz"));
  expect((await init(cwd)).stdout).toContain("so commit package-lock.json and plandiff.tgz.");
  expect(readFileSync(join(cwd, workflowPath), "utf8")).toBe(
    readFileSync(join(checkout, "packages/cli/src/init/plans.yml"), "utf8"),
  );
});

test("of two projects, the one around the working directory counts", async () => {
  const cwd = await tempRepository({ ...locked("1", "a"), ...locked("1", "b"), "b/src/c": "" });
  await init(join(cwd, "b/src"));
  expect(installOf(cwd)).toContain('cd "$RUNNER_TEMP/plandiff/b"');
});

test.each([
  ["no package.json", {}, [], "--package"],
  [
    "a project without plandiff",
    { "package.json": "{}", "package-lock.json": "{}" },
    [],
    "--package",
  ],
  ["a version with no lockfile", project("^0.1.0"), [], "no tarball and no git URL"],
  ["a name on a registry", {}, ["--package", "plandiff@latest"], "no tarball and no git URL"],
  ["Yarn without React", { ...project("1"), "yarn.lock": "plandiff" }, [], "yarn add --dev react"],
  ["an empty spec", {}, ["--package", ""], "no tarball and no git URL"],
  [
    "a dependency on a tarball elsewhere",
    locked("file:../plandiff.tgz"),
    [],
    "outside the repository",
  ],
  ["a clone on this machine", locked("git+file:///srv/plandiff"), [], "outside the repository"],
  ["an ignored tarball", { ".gitignore": "*.tgz\n" }, ["--package", "a.tgz"], "git ignores"],
  ["a URL with a login", {}, ["--package", "https://me:word@example.com/a.tgz"], "holds a login"],
  ["an expression", {}, ["--package", `$\{{ github.sha }}.tgz`], "cannot write"],
  ["two lines", {}, ["--package", "a\nb.tgz"], "control character"],
])("init --ci writes nothing for %s, and says why", async (_, files, flags, said) => {
  const cwd = await tempRepository(files);
  expect(await init(cwd, ...flags)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(said),
  });
  expect(existsSync(join(cwd, workflowPath))).toBe(false);
});

test("init --ci overwrites nothing, and can be run twice", async () => {
  const cwd = await tempRepository({ "src/a": "a\n" });
  const again = () => init(join(cwd, "src"), "--package", "plandiff.tgz");
  expect((await again()).stdout).toMatch(/^Wrote .*from src\/plandiff.tgz, so commit/s);
  const { permissions, on } = readWorkflow(cwd);
  expect(permissions).toEqual({ contents: "read", "pull-requests": "read" });
  expect(on).toEqual({
    pull_request: { types: ["opened", "synchronize", "reopened", "labeled", "unlabeled"] },
    merge_group: null,
  });
  expect(await again()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("there already"),
  });
  write(cwd, { [workflowPath]: "name: Mine\n" });
  expect(await again()).toMatchObject({ code: 2, stderr: expect.stringContaining("it exists") });
  expect(readFileSync(join(cwd, workflowPath), "utf8")).toBe("name: Mine\n");
});
