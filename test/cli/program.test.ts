import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { cliPath, runCli, tempFolder } from "./run-cli.ts";
import { bad, good } from "./sample-plans.ts";

test("prints its version", async () => {
  expect(await runCli(["--version"])).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
});

test.each(["build", "check"])("the help shows an example of %s", async (command) => {
  const example = { code: 0, stdout: expect.stringContaining(`\n  plandiff ${command} `) };
  expect(await runCli(["--help"])).toMatchObject(example);
  expect(await runCli([command, "--help"])).toMatchObject(example);
});

test.each(
  [[], ["chekc"], ["check", "--nope"], ["check", "--format", "xml"], ["build"]].map((args) => [
    args,
  ]),
)("%j is wrong usage", async (args) => {
  const { code, stdout, stderr } = await runCli(args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toMatch(/usage/i);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("long output arrives whole", async () => {
  const { stdout } = await runCli(["check", "--format", "json", "-"], { input: bad.repeat(1000) });
  expect(JSON.parse(stdout).problems).toHaveLength(1000);
});

test("a closed pipe is no error", async () => {
  const child = spawn(process.execPath, [cliPath, "build", "-"]);
  child.stdout.destroy();
  child.stdin.end(good);
  const [[code], stderr] = await Promise.all([once(child, "close"), text(child.stderr)]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
});

/** The packages that Node resolves while it runs with these arguments. */
async function packagesLoaded(args: string[]) {
  const folder = await tempFolder({
    "register.mjs":
      'import { register } from "node:module"; register("./log.mjs", import.meta.url);',
    "log.mjs": `import { writeSync } from "node:fs";
      export const resolve = (name, context, next) => (writeSync(2, name + "\\n"), next(name, context));`,
  });
  const hook = pathToFileURL(join(folder, "register.mjs")).href;
  const { status, stderr } = spawnSync(process.execPath, ["--import", hook, ...args], {
    input: good,
    encoding: "utf8",
  });
  expect(status).toBe(0);
  return stderr;
}

test("check loads neither React nor the highlighter", async () => {
  const packages = await packagesLoaded([cliPath, "check", "-"]);
  expect(packages).toMatch(/^commander$/m);
  expect(packages).not.toMatch(/^(react|@pierre)/m);
});

test("check loads no rule's text, except for SARIF", async () => {
  const loadsText = async (format) =>
    (await packagesLoaded([cliPath, "check", "--format", format, "-"]))
      .match(/^\.\/.+\.js$/gm)
      .map((file) => join(cliPath, "..", file))
      .some((path) => existsSync(path) && readFileSync(path, "utf8").includes("more or fewer"));
  expect(await loadsText("pretty")).toBe(false);
  expect(await loadsText("json")).toBe(false);
  expect(await loadsText("sarif")).toBe(true);
});

test("plandiff/html loads no Markdown parser until a plan needs one", async () => {
  const packages = await packagesLoaded([join(cliPath, "../html.js")]);
  expect(packages).toMatch(/^react/m);
  expect(packages).not.toMatch(/^(unified|remark|rehype|yaml)/m);
});

test("a missing React, as after an install with Yarn, is a message", () => {
  const resolver = `export const resolve = (name, context, next) =>
    next(name, name.startsWith("react") ? { ...context, parentURL: "file:///nowhere.js" } : context)`;
  const asUrl = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
  const hook = asUrl(
    `import { register } from "node:module"; register(${JSON.stringify(asUrl(resolver))})`,
  );
  const args = ["--import", hook, cliPath, "build", "-"];
  expect(spawnSync(process.execPath, args, { input: good, encoding: "utf8" })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(
      /^error: this command needs the packages react and react-dom.*\n$/,
    ),
  });
});
