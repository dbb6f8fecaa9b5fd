import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import open from "open";
import { expect, test, vi } from "vitest";
import { planPath, reviewedRepository } from "../cli/review-comments-setup.ts";
import { serverInProcess } from "../cli/start-server.ts";
import { browserForFile } from "./chromium.ts";

vi.mock("open", () => ({ default: vi.fn(async () => ({ on() {} })) }));
const browser = browserForFile();

test("the system's opener gets only a private file, which leads to the review while it runs", async () => {
  const { cwd } = await reviewedRepository();
  const server = serverInProcess(["review", planPath], { cwd });
  const { url, token } = await server.connect("stdout");
  await expect.poll(() => vi.mocked(open).mock.calls).toHaveLength(1);
  const [file] = vi.mocked(open).mock.calls[0];
  expect(JSON.stringify(vi.mocked(open).mock.calls)).not.toContain(token);
  expect([file, dirname(file)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);

  const page = await browser().newPage();
  await page.goto(pathToFileURL(file).href, { waitUntil: "commit" });
  await page.getByText("Use a digit.").waitFor();
  expect(page.url()).toBe(url);
  await page.close();
  await server.stop();
  expect(existsSync(dirname(file))).toBe(false);
});
