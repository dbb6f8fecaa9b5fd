import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printWarning } from "./terminal.ts";

/**
 * Runs a task that may open a review in the user's browser. Any user can read a program's arguments,
 * so the opener gets no URL. It gets a private page that leads there, which lasts as long as the task.
 */
export async function withBrowser<Result>(
  task: (openBrowser: (url: string) => void) => Promise<Result>,
): Promise<Result> {
  let folder: string | undefined;
  let opening: Promise<void> | undefined;
  const openBrowser = async (url: string): Promise<void> => {
    folder = await mkdtemp(join(tmpdir(), "plandiff-open-"));
    const page = join(folder, "review.html");
    await writeFile(page, pageLeadingTo(url), { mode: 0o600 });
    const { default: open } = await import("open");
    (await open(page)).on("error", () => {});
  };
  try {
    return await task((url) => {
      opening = openBrowser(url).catch(() =>
        printWarning("cannot open a browser. Open the URL above yourself."),
      );
    });
  } finally {
    await opening;
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}

function pageLeadingTo(url: string): string {
  return [
    '<!doctype html><meta charset="utf-8"><title>plandiff</title>',
    `<meta http-equiv="refresh" content="0; url=${url}">`,
    `<a href="${url}">Open the review</a>\n`,
  ].join("\n");
}
