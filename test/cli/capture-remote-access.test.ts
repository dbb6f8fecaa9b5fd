import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { filesBelow, tempRemote } from "./capture-remote-setup.ts";
import { git, write } from "./verify-setup.ts";

const topic = ["--branch", "topic"];
const http = { GIT_ALLOW_PROTOCOL: "http" };

/** Serves a bare repository on the loopback address, to `me` with the password `s3cret`. */
async function serve(bare: string) {
  git(bare, ["update-server-info"]);
  const teams = new Set();
  const server = createServer(async ({ url, headers }, response) => {
    teams.add(headers["x-team"]);
    if (headers.authorization !== `Basic ${btoa("me:s3cret")}`) {
      return response.writeHead(401, { "WWW-Authenticate": "Basic" }).end();
    }
    const body = await readFile(join(bare, url.split("?")[0])).catch(() => undefined);
    response.writeHead(body ? 200 : 404).end(body);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return { host: `127.0.0.1:${server.address().port}`, teams };
}

test("a URL's password is used, and is in no output and no file", async () => {
  const { bare, user, home, capture, failure } = await tempRemote();
  const { host } = await serve(bare);
  git(user, ["remote", "set-url", "origin", `http://me:s3cret@${host}/`]);
  const { paths, stdout, stderr } = await capture(topic, http);
  expect(paths).toEqual(["a.txt", "b.txt"]);
  const stored = filesBelow(home).map((path) => path + readFileSync(path, "latin1"));
  expect([stdout, stderr, ...stored].join()).not.toContain("s3cret");

  for (const credentials of ["me:t0ken", "t0ken"]) {
    git(user, ["remote", "set-url", "origin", `http://${credentials}@${host}/`]);
    const message = await failure(topic, http);
    expect(message).toMatch(/^remote-auth: .*credential helper/);
    expect(message).not.toContain("t0ken");
  }
});

test("credential helpers and headers apply once each, from wherever they are set", async () => {
  const { bare, user, home, capture } = await tempRemote();
  const { host, teams } = await serve(bare);
  git(user, ["remote", "set-url", "origin", `http://${host}/`]);
  git(user, ["config", "credential.helper", "!f() { echo username=me; echo password=s3cret; }; f"]);
  write(home, {
    ".gitconfig": `[http]\nextraHeader=X-Team: all\n[includeIf "hasconfig:remote.*.url:http://**"]\npath=web\n[includeIf "gitdir:${user}/"]\npath=work\n`,
    web: "[http]\nextraHeader=X-Team: web\n",
    work: "[http]\nextraHeader=X-Team: work\n",
  });
  const env = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "http.extraHeader",
    GIT_CONFIG_VALUE_0: "X-Team: ci",
  };
  expect((await capture(topic, { ...http, ...env })).paths).toEqual(["a.txt", "b.txt"]);
  expect([...teams]).toEqual(["all, web, work, ci"]);
});

test("the repository's ssh command is used, or else the environment's", async () => {
  const { bare, user, capture, standIn } = await tempRemote();
  standIn("my-ssh", `exec git upload-pack '${bare}'`);
  git(user, ["remote", "set-url", "origin", "git@host.invalid:acme/app"]);
  git(user, ["config", "ssh.variant", "simple"]);
  const ssh = { GIT_ALLOW_PROTOCOL: "ssh" };
  expect((await capture(topic, { ...ssh, GIT_SSH_COMMAND: "my-ssh" })).code).toBe(0);
  git(user, ["config", "core.sshCommand", "my-ssh"]);
  expect((await capture(topic, ssh)).paths).toEqual(["a.txt", "b.txt"]);
});
