import { existsSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { spawnReview, startReview } from "./review-server.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { commit, tempRepository, write } from "./verify-setup.ts";

const eventually = (read) => expect.poll(read, { interval: 100 });
const pathsIn = async ({ api }) => (await api("state")).body.files.map(({ path }) => path);

async function changed(files = { "a.ts": "2\n" }) {
  const cwd = await tempRepository({ "a.ts": "1\n", "secret.txt": "unchanged\n" });
  write(cwd, files);
  return cwd;
}

/** `fetch` will not send a Host of its own choosing. */
function statusOf(url, headers = {}) {
  return new Promise((resolve, reject) => {
    get(url, { headers, agent: false }, (response) => resolve(response.destroy().statusCode)).on(
      "error",
      reject,
    );
  });
}

describe("the server", () => {
  test("needs the token, its own host and its own origin for every route", async () => {
    const { origin, token, api } = await startReview([], { cwd: await changed() });
    expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const [{ id }] = (await api("state")).body.files;
    const routes = [
      "",
      "page.js",
      "api/state",
      "api/snapshot",
      "api/events",
      "api/chat",
      `api/files/${id}`,
    ];
    for (const route of routes) {
      const url = `${origin}/${route}?token=${token}`;
      const statuses = await Promise.all([
        statusOf(url, { Origin: origin }),
        statusOf(`${origin}/${route}`),
        statusOf(`${url}x`),
        statusOf(url, { Origin: "http://example.com" }),
        statusOf(url, { Origin: "null" }),
        statusOf(url, { Host: "127.0.0.1.example.com" }),
      ]);
      expect(statuses, route).toEqual([200, 401, 401, 403, 403, 403]);
    }
  });

  test("sets a strict policy, limits a request, and serves no file by path", async () => {
    const { url, origin, token, api } = await startReview([], { cwd: await changed() });
    const { headers } = await fetch(url);
    expect(headers.get("content-security-policy")).toMatch(
      /^default-src 'none'; (?!.*unsafe).*frame-ancestors 'none'/,
    );
    expect(headers.get("referrer-policy")).toBe("no-referrer");
    expect(headers.get("cache-control")).toBe("no-store");
    expect((await api("chat", { question: "x".repeat(100_000) })).status).toBe(413);
    for (const path of [
      "secret.txt",
      "api/files/secret.txt",
      "api/files/a.ts",
      "api/files/..%2Fsecret.txt",
    ]) {
      expect(await statusOf(`${origin}/${path}?token=${token}`), path).toBe(404);
    }
  });
});

describe("a review of a change", () => {
  test("announces an edit, and is silent while nothing changes", async () => {
    const cwd = await changed();
    const review = await startReview([], { cwd });
    const { version } = (await review.api("state")).body;
    expect((await review.api(`state?after=${version}`)).status).toBe(204);

    const events = await fetch(`${review.origin}/api/events?token=${review.token}`);
    write(cwd, { "b.ts": "new\n" });
    let heard = "";
    for await (const chunk of events.body.pipeThrough(new TextDecoderStream())) {
      heard += chunk;
      if (heard.includes("}")) break;
    }
    expect(heard).toContain(`event: update\ndata: {"version":${version + 1}}`);
    expect(await pathsIn(review)).toEqual(["a.ts", "b.ts"]);
  });

  test("follows a ref that moves", async () => {
    const cwd = await changed();
    const review = await startReview(["--base", "base", "--head", "HEAD"], { cwd });
    expect(await pathsIn(review)).toEqual([]);
    commit(cwd);
    await eventually(() => pathsIn(review)).toEqual(["a.ts"]);
  });

  test("keeps the last good snapshot while a capture fails", async () => {
    const cwd = await tempFolder({ "a/f": "1\n", "b/f": "2\n" });
    const review = await startReview(["--baseline", "a", "--final", "b"], { cwd });
    const trouble = async () => (await review.api("state")).body.trouble;
    renameSync(join(cwd, "b"), join(cwd, "c"));
    await eventually(trouble).toContain("cannot read");
    expect(await pathsIn(review)).toEqual(["f"]);
    renameSync(join(cwd, "c"), join(cwd, "b"));
    await eventually(trouble).toBeUndefined();
  });

  test("keeps --output, out of the change, and replaces it only when its hash changes", async () => {
    const cwd = await changed();
    const review = await startReview(["--output", "out/snapshot.json"], { cwd });
    const file = join(cwd, "out/snapshot.json");
    const { ino } = statSync(file);
    // A failure and the recovery from it are two more captures, of which the second is as the first.
    const aside = join(await tempFolder(), "git");
    const trouble = async () => (await review.api("state")).body.trouble;
    renameSync(join(cwd, ".git"), aside);
    await eventually(trouble).toBeDefined();
    renameSync(aside, join(cwd, ".git"));
    await eventually(trouble).toBeUndefined();
    expect(statSync(file).ino).toBe(ino);

    write(cwd, { "b.ts": "new\n" });
    await eventually(() => pathsIn(review)).toEqual(["a.ts", "b.ts"]);
    await review.stop();
    const stored = JSON.parse(readFileSync(file, "utf8"));
    expect(stored).toMatchObject({ schemaVersion: 1, files: [{ path: "a.ts" }, { path: "b.ts" }] });
    expect(stored).not.toHaveProperty("usage");
  });

  test("shares nothing with another, and leaves nothing after Ctrl-C", async () => {
    const env = { TMPDIR: await tempFolder() };
    const [first, second] = await Promise.all([
      spawnReview([], { cwd: await changed(), env }),
      spawnReview([], { cwd: await changed({ "b.ts": "new\n" }), env }),
    ]);
    expect([await pathsIn(first), await pathsIn(second)]).toEqual([["a.ts"], ["b.ts"]]);
    expect(await statusOf(`${second.origin}/api/state?token=${first.token}`)).toBe(401);
    const snapshots = () =>
      readdirSync(env.TMPDIR).filter((name) => existsSync(join(env.TMPDIR, name, "snapshot.json")));
    expect(snapshots()).toHaveLength(2);

    expect(await first.stop()).toMatchObject({ signal: "SIGINT", stderr: "" });
    expect(snapshots()).toHaveLength(1);
    expect((await second.api("state")).body.trouble).toBeUndefined();
    await second.stop();
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });
});

test("a review that cannot start says why, and leaves nothing", async () => {
  const cwd = await changed();
  const { port } = new URL((await startReview([], { cwd })).url);
  const env = { TMPDIR: await tempFolder() };
  for (const [args, code, message] of [
    [["--port", port], 2, "it is in use"],
    [["--base", "nope"], 1, "nope"],
    [["--output", "secret.txt"], 2, "not an earlier snapshot"],
    [["a.mdx", "--head", "main"], 2, "--head is for the review of a change"],
  ]) {
    const result = await runInProcess(["review", "--no-open", ...args], { cwd, env });
    expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(message) });
  }
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});
