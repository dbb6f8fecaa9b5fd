import { execFile } from "node:child_process";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { checkout } from "../package/working-tree.ts";

const extension = join(checkout, "packages/editor/vscode");

test("one command type-checks and packs the VS Code extension", async () => {
  await rm(join(extension, "dist"), { recursive: true, force: true });
  await promisify(execFile)("npm", ["run", "vsix"], { cwd: checkout });

  // A zip archive holds the names of its files as plain text.
  const archive = await readFile(join(extension, "dist/plandiff.vsix"), "latin1");
  const { main } = JSON.parse(await readFile(join(extension, "package.json"), "utf8"));
  expect(archive.includes(`extension/${main}`)).toBe(true);
  expect(archive.includes("extension/node_modules")).toBe(false);
});

test("its manifest keeps it from running in an untrusted workspace", async () => {
  const { capabilities } = JSON.parse(await readFile(join(extension, "package.json"), "utf8"));
  expect(capabilities.untrustedWorkspaces.supported).toBe(false);
});
