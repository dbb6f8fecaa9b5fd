import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../package/working-tree.ts";
import { installProject } from "./project.ts";

const nvim = process.env.PLANDIFF_NVIM || "nvim";
const plan = (header) =>
  `# Größe 🎉\n\n<CodeDiff file="code.txt">\n\n\`\`\`diff\n${header}\n one\n-two\n+2\n three\n\`\`\`\n\n</CodeDiff>\n`;

test("Neovim, set up as the manual says, shows a problem, applies its fix and follows the code", async () => {
  const project = await installProject("neovim");
  const manual = await readFile(join(checkout, "site/src/content/docs/guides/editors.mdx"), "utf8");
  expect(manual).toContain(await project.read("init.lua"));
  await project.succeed(nvim, "--version").catch((cause) => {
    const advice = "Put Neovim 0.11 or later on the PATH or in PLANDIFF_NVIM, or run .ci/run.";
    throw new Error(`Neovim did not start. ${advice}`, { cause });
  });
  await project.succeed("git", "init", "-q");
  await project.write("code.txt", "one\ntwo\nthree\n");
  await project.write("plan.mdx", plan("@@ -1,9 +1,3 @@"));

  // With an empty home, Neovim neither reads nor writes anything of the user's.
  const homes = ["HOME", ...["CONFIG", "DATA", "STATE", "CACHE"].map((name) => `XDG_${name}_HOME`)];
  const env = homes.map((name) => `${name}=${join(project.root, "home")}`);
  await project.succeed("env", ...env, nvim, "--headless", "-u", "init.lua", "-l", "session.lua");

  expect(JSON.parse(await project.read("seen.json"))).toMatchObject([
    { source: "plandiff", code: "hunk-count", lnum: 5, severity: 1 },
  ]);
  expect(await project.read("plan.mdx")).toBe(plan("@@ -1,3 +1,3 @@"));
});
