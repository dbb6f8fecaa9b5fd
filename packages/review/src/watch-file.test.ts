import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { tempFolder } from "../../../test/cli/run-cli.ts";
import { watchFile } from "./watch-file.ts";

/** Watches a real file by a clock that only the test moves. The first read is over on return. */
async function watched() {
  const path = join(await tempFolder({ "plan.mdx": "# One\n" }), "plan.mdx");
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  const refresh = vi.fn(async () => {});
  const stopper = new AbortController();
  const done = watchFile(path, stopper.signal, refresh);
  onTestFinished(async () => {
    stopper.abort();
    await done;
    clock.mockRestore();
  });

  /** Sets the clock, and waits until the file has been looked at since. */
  async function lookAt(timeMs: number) {
    clock.mockClear().mockReturnValue(timeMs);
    // One look reads the clock at most four times, so these readings hold a whole look.
    await expect.poll(() => clock.mock.calls.length).toBeGreaterThanOrEqual(8);
  }
  await expect.poll(() => refresh).toHaveBeenCalledOnce();
  refresh.mockClear();
  return { path, refresh, lookAt };
}

describe.each([
  ["deleted", (path: string) => rmSync(path)],
  ["emptied", (path: string) => writeFileSync(path, "")],
])("a plan that is %s", (_, clear) => {
  test("and saved within a second is read once, after the save", async () => {
    const { path, refresh, lookAt } = await watched();
    clear(path);
    await lookAt(0);
    await lookAt(900);
    expect(refresh).not.toHaveBeenCalled();
    writeFileSync(path, "# Two\n");
    await lookAt(900);
    expect(refresh).toHaveBeenCalledOnce();
  });

  test("for longer is read as it is", async () => {
    const { path, refresh, lookAt } = await watched();
    clear(path);
    await lookAt(0);
    await lookAt(1000);
    expect(refresh).toHaveBeenCalledOnce();
  });
});
