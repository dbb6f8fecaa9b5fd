import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { saveFixed } from "./fix-file.ts";

test("leaves a file that was saved while it was being checked", async () => {
  const folder = await mkdtemp(join(tmpdir(), "plandiff-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, "a.mdx");
  const text = '<CodeDiff file="a">\n\n```\n-a\n+b\n```\n\n</CodeDiff>\n';
  await writeFile(path, "newer");

  const fixing = saveFixed(path, { text, encoding: "utf-8", bom: false }, "repaired");

  await expect(fixing).rejects.toThrow("it changed while it was being checked");
  expect(await readFile(path, "utf8")).toBe("newer");
  expect(await readdir(folder)).toEqual(["a.mdx"]);
});
