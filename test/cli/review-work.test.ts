import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startReview } from "./review-server.ts";
import { runInProcess } from "./run-in-process.ts";
import { commit, git, tempRepository, write } from "./verify-setup.ts";

const planPath = "plans/p.md";
const diff = (name, from, to) =>
  `\`\`\`diff file="${name}"\n@@ -1 +1 @@\n-${from}\n+${to}\n\`\`\`\n\n`;
const list = (...entries) => `\`\`\`files\n${entries.join("\n")}\n\`\`\`\n`;
const plan = `# Plan\n\n${diff("a.txt", "a", "A")}${diff("b.txt", "b", "B")}## Rest\n\nSee \`d.txt\`.\n\n${list("M c.txt # Louder.", "A new.txt")}`;

async function setUp(text = plan) {
  const files = Object.fromEntries([..."abcd"].map((name) => [`${name}.txt`, `${name}\n`]));
  const cwd = await tempRepository(files);
  write(cwd, { [planPath]: text });
  return cwd;
}

async function open(cwd: string, base = "HEAD", ...flags) {
  const { url } = await startReview([planPath, "--base", base, ...flags], { cwd });
  const call = (route: string, body?: object) =>
    fetch(url.replace("/?", `/api/${route}?`), {
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      headers: { "content-type": "application/json", origin: new URL(url).origin },
    });
  const get = async (route: string) => (await call(route)).json();
  return {
    get,
    groups: async () =>
      (await get("state")).files.map(({ group, path }) => `${group} ${path}`).sort(),
    update: (revision: string) =>
      call("comments/verdict", {
        id: "verdict",
        verdict: "approved",
        comment: "",
        revision,
        updatesPlan: true,
      }),
  };
}

const read = (cwd: string) => readFileSync(join(cwd, planPath), "utf8");
const gate = (cwd: string, base = "HEAD") =>
  runInProcess(["gate", "--since", base, "--require-approval"], { cwd });

test("sorts the work from the merge base, and an update of it passes the gate", async () => {
  const cwd = await setUp();
  git(cwd, ["branch", "trunk"]);
  git(cwd, ["stash", "-u"]);
  git(cwd, ["checkout", "-q", "trunk"]);
  write(cwd, { "other.txt": "other\n" });
  commit(cwd);
  git(cwd, ["checkout", "-q", "-"]);
  git(cwd, ["stash", "pop"]);
  write(cwd, { "a.txt": "A\n", "c.txt": "C\n", "d.txt": "D\n" });
  const { get, groups, update } = await open(cwd, "trunk");
  expect(await groups()).toEqual([
    "listed c.txt",
    "planned a.txt",
    "undone b.txt",
    "unplanned d.txt",
  ]);
  const { work, files, revision } = await get("state");
  expect(work).toMatchObject({
    standing: "unapproved",
    hasBaseMoved: true,
    unfulfilled: [{ path: "new.txt" }],
  });
  expect(work.passages[files.find(({ path }) => path === "d.txt").passage]).toEqual({
    heading: "Rest",
    line: 15,
    text: "See `d.txt`.\n\n",
  });
  expect(read(cwd)).toBe(plan);

  expect((await update(revision)).status).toBe(200);
  expect(await groups()).toEqual(["listed c.txt", "planned a.txt", "planned d.txt"]);
  expect(await gate(cwd)).toMatchObject({ code: 0 });
});

test("compares with the merged text, and names what an amendment adds to the list", async () => {
  const cwd = await setUp();
  commit(cwd);
  write(cwd, {
    [planPath]: plan.replace("+A", "+Z").replace("A new.txt", "**"),
    "a.txt": "Z\n",
    "d.txt": "D\n",
  });
  const { get, groups } = await open(cwd);
  expect(await groups()).toEqual([
    "differs a.txt",
    "planned a.txt",
    "undone b.txt",
    "unplanned d.txt",
  ]);
  expect((await get("comments")).planUpdate.effects.join()).toContain("has gained since: `**`");
});

test.each([
  ["the code", { "d.txt": "unseen\n" }],
  ["the plan", { [planPath]: plan.replace("A new.txt", "**") }],
])("writes nothing if %s changed before the click", async (_, edit) => {
  const cwd = await setUp();
  write(cwd, { "a.txt": "Z\n" });
  const { get, update } = await open(cwd);
  const { revision } = await get("state");
  write(cwd, edit);
  const before = read(cwd);
  expect((await update(revision)).status).toBe(409);
  expect(read(cwd)).toBe(before);
  expect(existsSync(join(cwd, "plans/p.review.json"))).toBe(false);
});

test("keeps a secret out of the plan, and says so first", async () => {
  const cwd = await setUp();
  write(cwd, { "a.txt": "Z\n", ".env": "KEY=hunter2\n" });
  const { get, update } = await open(cwd);
  const { planUpdate, revision } = await get("comments");
  expect(planUpdate.effects.join()).toContain("Leaves out `.env`");
  expect((await update(revision)).status).toBe(200);
  expect(read(cwd)).toContain("+Z");
  expect(read(cwd)).not.toContain("hunter2");
});

test("takes the update back if the verdict cannot be saved", async () => {
  const cwd = await setUp();
  write(cwd, { "a.txt": "Z\n" });
  symlinkSync("nowhere/at/all", join(cwd, ".git/gone"));
  const { get, update } = await open(cwd, "HEAD", "--comments", ".git/gone/work.review.json");
  expect((await update((await get("state")).revision)).status).toBe(503);
  expect(read(cwd)).toBe(plan);
  expect(existsSync(join(cwd, "plans/p.review.json"))).toBe(false);
});

test("shows a diff that fits nowhere, though another of its file is as planned", async () => {
  const cwd = await setUp(diff("a.txt", "a", "A") + diff("a.txt", "invented", "other"));
  write(cwd, { "a.txt": "A\n" });
  expect(await (await open(cwd)).groups()).toEqual(["planned a.txt", "undone a.txt"]);
});

test("reads a plan that was never converted from its labels, and converts it only when asked", async () => {
  const text = "# Plan\n\n## Task 1\n\n- Modify: `a.txt`\n- Create: `new.txt`\n";
  const cwd = await setUp(text);
  write(cwd, { "a.txt": "A\n", "d.txt": "D\n" });
  const { get, groups, update } = await open(cwd);
  expect(await groups()).toEqual(["listed a.txt", "unplanned d.txt"]);
  expect(read(cwd)).toBe(text);
  expect((await update((await get("state")).revision)).status).toBe(200);
  expect(await gate(cwd)).toMatchObject({ code: 0 });
});
