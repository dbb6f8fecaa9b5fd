import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startReview } from "./review-server.ts";
import { runInProcess } from "./run-in-process.ts";
import { git, tempRepository, write } from "./verify-setup.ts";

const filler = "1\n2\n3\n4\n";
/** Only the diff of `near.txt` shows a byte that is not UTF-8. */
const files = (word: string) => ({
  "far.txt": Buffer.from(`café\n${filler}${word}\n`, "latin1"),
  "near.txt": Buffer.from(`café\n${word}\n`, "latin1"),
  "utf8.txt": `café\n${word}\n`,
});
const mark = "file is not UTF-8\n";

/** The files whose figures have what "Copy patch" needs. */
const offered = (html: string) =>
  [...html.matchAll(/data-source="[^"]*diff --git a\/(\S+)/g)].map(([, path]) => path);

/** A repository with a pending draft, and the same plan as it would be written by hand. */
async function drafted() {
  const cwd = await tempRepository(files("old"));
  write(cwd, files("new"));
  const { stdout } = await runInProcess(["draft"], { cwd });
  write(cwd, { ...files("old"), "draft.mdx": stdout, "hand.mdx": stdout.replace(mark, "") });
  return cwd;
}

test("a draft marks the diff that shows bytes that are not UTF-8, and still verifies", async () => {
  const cwd = await drafted();
  const draft = readFileSync(join(cwd, "draft.mdx"), "utf8");
  expect(draft.split(mark).slice(1)).toEqual([expect.stringMatching(/^--- a\/near.txt/)]);
  const verified = await runInProcess(["verify", "draft.mdx", "--expect", "pending"], { cwd });
  expect(verified.code).toBe(0);
});

test.each(["draft.mdx", "draft.mdx --review", "hand.mdx --verify", "hand.mdx --verify --review"])(
  "build %s offers no patch that the clipboard would alter",
  async (args) => {
    const cwd = await drafted();
    await runInProcess(["build", ...args.split(" "), "-o", "page.html"], { cwd });
    expect(offered(readFileSync(join(cwd, "page.html"), "utf8"))).toEqual(["far.txt", "utf8.txt"]);
  },
);

test("nor does a plan's review, even once more context brings such a byte into a diff", async () => {
  const review = await startReview(["hand.mdx"], { cwd: await drafted() });
  const { html, figures } = (await review.api("state")).body.page;
  expect(offered(html)).toEqual(["far.txt", "utf8.txt"]);
  const expanded = (await review.api(`files/${figures[0].id}?context=0:99`)).body.html;
  expect(expanded).toContain("café");
  expect(offered(expanded)).toEqual([]);
});

test.each(["old", "new", "other"])(
  "nor does the work beside a plan, with %s lines",
  async (word) => {
    const cwd = await drafted();
    git(cwd, ["add", "hand.mdx", "draft.mdx"]);
    git(cwd, ["commit", "-m", "Add the plans"]);
    write(cwd, files(word));
    const review = await startReview(["hand.mdx", "--base", "HEAD"], { cwd });
    const paths = new Set<string>();
    for (const { id } of (await review.api("state")).body.files) {
      for (const path of offered((await review.api(`files/${id}`)).body.html)) paths.add(path);
    }
    expect([...paths].sort()).toEqual(["far.txt", "utf8.txt"]);
  },
);
