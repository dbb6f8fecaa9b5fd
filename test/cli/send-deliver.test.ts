import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type Answer, chatService, errors, kinds, secrets } from "../chat-service.ts";
import { runInProcess } from "./run-in-process.ts";
import { tempRepository } from "./verify-setup.ts";

const edit = `fs.writeFileSync("a.txt", "new\\n");`;
/** A text that fills a message, so that the diff follows in a second. */
const longReply = `${edit} console.log("word ".repeat(1000));`;

interface Options {
  answers?: Answer[];
  args?: string[];
  script?: string;
  env?: NodeJS.ProcessEnv;
}

/** Sends what a script does to the stand-in, and checks that no credential comes out anywhere. */
async function send(kind, { answers, args = [], script = longReply, env }: Options = {}) {
  const service = await chatService(kind, answers);
  const cwd = await tempRepository({ "a.txt": "old\n" });
  const result = await runInProcess(
    // A busy machine must not trip the guard on collecting the diff.
    ["send", "--to", kind, "--diff-timeout", "50", ...args, "--", process.execPath, "-e", script],
    { cwd, env: { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1", ...service.env, ...env } },
  );
  const output = [result.stdout, result.stderr, ...service.requests].join("\n");
  for (const secret of secrets) expect(output).not.toContain(secret);
  return { ...result, cwd, requests: service.requests, accepted: service.accepted };
}

describe.each(kinds)("send --to %s", (kind) => {
  const limit = { whatsapp: 4096, twilio: 1600 }[kind];
  const token = { whatsapp: "WHATSAPP_ACCESS_TOKEN", twilio: "TWILIO_AUTH_TOKEN" }[kind];
  const recipient = `${kind.toUpperCase()}_TO`;

  test("sends a short reply and its diff as one message", async () => {
    const script = `${edit} console.log("Done: a+b & 100% ✅");`;
    const { code, stdout, stderr, requests } = await send(kind, { script });
    expect(code, stderr).toBe(0);
    expect(requests).toHaveLength(1);
    expect(requests[0]).toMatch(/^Done: a\+b & 100% ✅\n+--- Changes ---\n+```.*-old\n\+new\n```/s);
    expect(stdout + stderr).not.toMatch(/delivered/i);
  });

  test("fills the service's limit with a long reply, then sends the diff", async () => {
    const { code, stdout, accepted } = await send(kind, { args: ["--json"] });
    expect(code).toBe(0);
    expect(accepted).toEqual([
      expect.stringMatching(/^word .*\[Response truncated\]$/s),
      expect.stringContaining("-old\n+new\n"),
    ]);
    expect(accepted[0].length).toBeGreaterThan(limit - 50);
    expect(accepted[0].length).toBeLessThanOrEqual(limit);
    expect(JSON.parse(stdout).messages).toEqual(accepted);
  });

  test.each([
    ["token", /refused the token/, { env: { [token]: "an-expired-token" } }],
    ["recipient", /refused the recipient/, { env: { [recipient]: "+1 555-0111" } }],
    ["window", /24-hour window/, { answers: ["window"] }],
    ["too-long", /too long/, { answers: ["too-long"] }],
  ])("names the refusal %s, and prints the unsent messages", async (cause, words, options) => {
    const { code, stdout, stderr, requests } = await send(kind, options);
    expect(code).toBe(1);
    expect(stderr).toMatch(words);
    expect(stderr).toContain(`code ${errors[kind][cause][1]}`);
    expect(requests).toHaveLength(1);
    expect(stdout).toContain(requests[0]);
    expect(stdout).toContain("-old\n+new\n");
  });

  test("waits out a rate limit, and keeps the order", async () => {
    const { code, requests, accepted } = await send(kind, { answers: ["rate-limit"] });
    expect(code).toBe(0);
    expect(accepted).toEqual([expect.stringMatching(/^word/), expect.stringContaining("+new")]);
    expect(requests).toEqual([accepted[0], ...accepted]);
  });

  test("gives up on a rate limit that lasts", async () => {
    const answers = Array(9).fill({ error: errors[kind]["rate-limit"], retryAfter: "0" });
    const { code, stdout, stderr, requests } = await send(kind, { answers, args: ["--json"] });
    const { messages, unsent } = JSON.parse(stdout);
    expect(code).toBe(1);
    expect(stderr).toContain("rate limit");
    expect(requests).toEqual(Array(4).fill(messages[0]));
    expect(unsent).toEqual(messages);
  });

  test.each([
    ["a server error", "uncertain"],
    ["a lost connection", (response) => response.destroy()],
  ])("does not send a message twice after %s", async (_, answer) => {
    const options = { answers: ["accept", answer], args: ["--json"] };
    const { code, stdout, stderr, requests } = await send(kind, options);
    const { messages, unsent } = JSON.parse(stdout);
    expect(code).toBe(1);
    expect(stderr).toContain("may have accepted");
    expect(messages).toHaveLength(2);
    expect(requests).toEqual(messages);
    expect(unsent).toEqual([messages[1]]);
  });

  test("names the missing variables before the command runs", async () => {
    const env = { [token]: undefined, [recipient]: "" };
    const script = `fs.writeFileSync("ran", "")`;
    const { code, stderr, cwd, requests } = await send(kind, { env, script });
    expect(code).toBe(2);
    expect(stderr).toContain(`${token} is not set`);
    expect(stderr).toContain(`${recipient} is not set`);
    expect(existsSync(join(cwd, "ran"))).toBe(false);
    expect(requests).toEqual([]);
  });

  test("--dry-run prints the channel's messages, and needs no credentials", async () => {
    const env = { [token]: undefined, [recipient]: undefined };
    const dry = await send(kind, { env, args: ["--dry-run"] });
    const { accepted } = await send(kind);
    expect([dry.code, dry.requests, accepted.length]).toEqual([0, [], 2]);
    for (const message of accepted) expect(dry.stdout).toContain(message);
  });

  test("hides a credential that the service echoes", async () => {
    const echo = (response) => {
      const message = `Bad header ${response.req.headers.authorization}`;
      response.writeHead(401).end(JSON.stringify({ message, error: { message } }));
    };
    const { stderr } = await send(kind, { answers: [echo] });
    expect(stderr).toMatch(/Bad header (Bearer|Basic) \[redacted\]/);
  });
});

test("--dry-run sends nothing even with credentials", async () => {
  const { code, requests } = await send("whatsapp", { args: ["--dry-run"] });
  expect([code, requests]).toEqual([0, []]);
});

test("--limit lowers a service's limit", async () => {
  const { code, accepted } = await send("whatsapp", { args: ["--limit", "500"] });
  expect([code, accepted.length]).toEqual([0, 2]);
  for (const message of accepted) expect(message.length).toBeLessThanOrEqual(500);
});

test("prints only the messages that were not accepted", async () => {
  const { stdout, requests } = await send("twilio", { answers: ["accept", "window"] });
  expect(stdout).toContain(requests[1]);
  expect(stdout).not.toContain("word word");
});

test.each(["accept", "window"])("keeps a failed command's code (answer: %s)", async (answer) => {
  const script = `${edit} process.exitCode = 7;`;
  const { code, requests } = await send("twilio", { script, answers: [answer] });
  expect(code).toBe(7);
  expect(requests).toEqual([expect.stringContaining("+new")]);
});

test("withholds both services' tokens from the command", async () => {
  const names = ["WHATSAPP_ACCESS_TOKEN", "TWILIO_AUTH_TOKEN", "KEPT"];
  const script = `console.log("Set:", ${JSON.stringify(names)}.filter((n) => n in process.env).join())`;
  const { accepted } = await send("whatsapp", { script, env: { KEPT: "1" } });
  expect(accepted).toEqual(["Set: KEPT"]);
});

test.each([[[]], [["--json"]], [["--dry-run"]]])(
  "hides credentials in the command's output and in the diff (%j)",
  async (args) => {
    const leak = JSON.stringify(secrets.join(" "));
    const script = `console.log(${leak}); fs.writeFileSync("a.txt", ${leak});`;
    const { stdout } = await send("twilio", { script, args, answers: ["window"] });
    expect(stdout).toContain("+[redacted] [redacted] [redacted]");
  },
);

test("Twilio's 21658 also means that the message is too long", async () => {
  const error = [400, 21658, "Parameter exceeded character limit"];
  const { code, stderr } = await send("twilio", { answers: [{ error }] });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/too long/)]);
});
