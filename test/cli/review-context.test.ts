import { expect, test } from "vitest";
import { startReview } from "./review-server.ts";
import { tempFolder } from "./run-cli.ts";
import { git, planFor, tempRepository, write } from "./verify-setup.ts";

const numbered = Array.from({ length: 30 }, (_, at) => `n${at + 1}\n`).join("");
const words = (html: string) => html.replace(/<[^>]*>/g, " ").match(/\b[nx]\d+\b/g);
const first = planFor("a.txt", "@@ -2,3 +2,4 @@\n n2\n-n3\n+x3\n+x4\n n4\n");
const second = planFor("a.txt", " n7\n-n8\n+x8\n n9\n");

test.each([
  ["pending", numbered],
  ["applied", numbered.replace("n3\n", "x3\nx4\n").replace("n8", "x8")],
])("a %s plan's context is the file as it is at that diff", async (_, text) => {
  const conflict = planFor("b.txt");
  const cwd = await tempFolder({
    "plan.mdx": first + second + conflict,
    "a.txt": text,
    "b.txt": numbered,
  });
  const { api } = await startReview(["plan.mdx", "--repo", "."], { cwd });
  const { figures } = (await api("state")).body.page;
  const shown = async (index, context) =>
    words((await api(`files/${figures[index].id}?context=${context}`)).body.html)?.join(" ");
  expect(await shown(0, "0:8")).toBe("n1 n2 n3 x3 x4 n4 n5 n6 n7 n8");
  expect(await shown(1, "2:7")).toBe("x3 x4 n4 n5 n6 n7 n8 x8 n9");
  expect(figures[2].diff.gaps).toEqual([]);
  expect(await shown(2, "0:99")).toBeUndefined();
  expect((await api("files/a.txt?context=0:9")).status).toBe(404);
});

test("a change gives context for its own files alone, and a patch has none", async () => {
  const cwd = await tempRepository({ "a.txt": numbered, "secret.txt": numbered });
  write(cwd, { "a.txt": numbered.replace("n10", "x10") });
  const { api, stop } = await startReview([], { cwd });
  const [{ id }] = (await api("state")).body.files;
  const { body } = await api(`files/${id}?context=4:6`);
  expect(words(body.html).slice(0, 3)).toEqual(["n5", "n6", "n7"]);
  expect(body.gaps).toEqual([
    { index: 0, start: 0, nextHunk: 0, lines: 4 },
    { index: 1, start: 13, nextHunk: 1, lines: 17 },
  ]);
  expect((await api("files/secret.txt?context=0:9")).status).toBe(404);
  expect((await api(`files/${id}?context=all`)).status).toBe(400);

  await stop();
  const other = await tempFolder({ "a.patch": git(cwd, ["diff"]), "a.txt": numbered });
  const patch = await startReview(["--patch", "a.patch"], { cwd: other });
  expect((await patch.api(`files/${id}?context=4:6`)).body.gaps).toEqual([]);
});
