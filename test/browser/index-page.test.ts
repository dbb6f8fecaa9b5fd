import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../cli/run-cli.ts";
import { runInProcess } from "../cli/run-in-process.ts";
import { bad } from "../cli/sample-plans.ts";
import { after, before, planFor } from "../cli/verify-setup.ts";
import { axeViolations, browserForFile } from "./chromium.ts";

const browser = browserForFile();

test("the index and a verified page pass axe and fit a phone, in both themes", async () => {
  const long = "w".repeat(80);
  const code = { "a.txt": before, "b.txt": after, "c.txt": "other\n" };
  const front = `---\ntitle: ${long}\nstatus: ${long}\ndate: 2026-01-02\nauthor: ${long}\n---\n\n`;
  const plan =
    front +
    Object.keys(code)
      .map((file) => planFor(file))
      .join("\n");
  const cwd = await tempFolder({ ...code, "plan.mdx": plan, [`${long}.mdx`]: bad });
  await runInProcess(["build", ".", "--out-dir", "out", "--verify"], { cwd });

  for (const colorScheme of ["light", "dark"] as const) {
    for (const name of ["index.html", "plan.html"]) {
      const page = await browser().newPage({ colorScheme, viewport: { width: 360, height: 800 } });
      await page.setContent(await readFile(join(cwd, "out", name), "utf8"));
      expect(await page.locator("body").innerText()).toContain("1 conflict, 1 pending, 1 applied");
      expect(await axeViolations(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      await page.close();
    }
  }
});
