import { describe, expect, test } from "vitest";
import { chatService, errors, kinds, secrets } from "../../../../test/chat-service.ts";
import { channelFromEnv, channelLimits } from "./channel.ts";
import { deliver } from "./deliver.ts";

const messages = ["one", "two", "three"];

async function run(kind, answers, { texts = messages, change = {}, signal = undefined } = {}) {
  const service = await chatService(kind, answers);
  const channel = { ...channelFromEnv(kind, service.env), ...change };
  return { ...(await deliver(texts, channel, { signal })), requests: service.requests };
}

describe.each(kinds)("%s", (kind) => {
  const limited = (retryAfter) => ({ error: errors[kind]["rate-limit"], retryAfter });

  test("sends each text as it is, in order, and gives the ids", async () => {
    const texts = ['a+b&To=c%20 "é" 👩‍💻\r\n\\', "x".repeat(channelLimits[kind])];
    const ids = kind === "twilio" ? ["SM1", "SM2"] : ["wamid.1", "wamid.2"];
    expect(await run(kind, [], { texts })).toEqual({
      accepted: ids.map((id) => ({ id })),
      unsent: [],
      requests: texts,
    });
  });

  test.each([
    ["token", /refused the token.*_TOKEN/],
    ["recipient", /refused the recipient.*_TO\b/],
    ["window", /24-hour window.*from the recipient's phone/],
    ["too-long", /too long.*lower limit/],
    ["refused", /refused the message/],
    ["uncertain", /may have accepted/],
  ])("stops at the error for %s", async (cause, words) => {
    const result = await run(kind, ["accept", cause]);
    expect(result).toMatchObject({
      accepted: [{}],
      unsent: ["two", "three"],
      requests: ["one", "two"],
      failure: { cause, message: expect.stringMatching(words) },
    });
    expect(result.failure.message).toContain(`code ${errors[kind][cause][1]}`);
  });

  test.each([
    ["a lost connection", (response) => response.destroy()],
    ["a gateway's page", (response) => response.writeHead(502).end("<h1>Bad Gateway</h1>")],
    ["a 200 that is not JSON", (response) => response.end("<h1>Sign in</h1>")],
    ["a reply that breaks off", (response) => response.write("{", () => response.destroy())],
    ["a long reply with no end", (response) => response.write(" ".repeat(100_000))],
    ["a 503 with a rate limit's code", { error: [503, errors[kind]["rate-limit"][1], "Busy"] }],
  ])("does not send again after %s", async (_, answer) => {
    expect(await run(kind, [answer])).toMatchObject({
      unsent: messages,
      requests: ["one"],
      failure: { cause: "uncertain" },
    });
  });

  test("tries a rate-limited message again before the next", async () => {
    const bare = (response) => response.writeHead(429, { "retry-after": "0" }).end("Slow down");
    const past = new Date(0).toUTCString();
    expect(await run(kind, [limited("0"), bare, "accept", limited(past)])).toMatchObject({
      unsent: [],
      requests: ["one", "one", "one", "two", "two", "three"],
    });
  });

  test.each([
    ["0", 4],
    ["3600", 1],
    ["Fri, 01 Jan 2100 00:00:00 GMT", 1],
  ])("gives up on a rate limit with Retry-After: %s", async (retryAfter, tries) => {
    expect(await run(kind, Array(9).fill(limited(retryAfter)))).toMatchObject({
      unsent: messages,
      requests: Array(tries).fill("one"),
      failure: { cause: "rate-limit" },
    });
  });

  test("follows no redirect", async () => {
    const other = await chatService(kind);
    const redirect = (response) => response.writeHead(307, { location: other.url }).end();
    const { failure } = await run(kind, [redirect]);
    expect(failure).toEqual({ cause: "refused", message: expect.stringContaining("redirect") });
    expect(other.requests).toEqual([]);
  });

  test("tells that nothing was sent when it cannot connect", async () => {
    const service = await chatService(kind);
    const channel = channelFromEnv(kind, service.env);
    const baseUrl = channel.baseUrl.replace("http:", "https:");
    expect((await deliver(messages, { ...channel, baseUrl })).failure.cause).toBe("unreachable");
    await service.close();
    expect(await deliver(messages, channel)).toMatchObject({
      unsent: messages,
      failure: { cause: "unreachable", message: expect.stringContaining("ECONNREFUSED") },
    });
  });

  test("quotes the service on one short line, with no credential or control character", async () => {
    const own = kind === "twilio" ? secrets.slice(1) : secrets.slice(0, 1);
    const echo = `\u001b[2J\n${`${own.join(" ")} `.repeat(100)}`;
    const { failure } = await run(kind, [{ error: [400, 1, echo] }]);
    expect(failure.message).toContain("[redacted]");
    expect(failure.message).toMatch(/^\P{Cc}{1,600}$/u);
    for (const secret of own) expect(failure.message).not.toContain(secret.slice(0, 6));
  });

  test("checks a channel that a program built", async () => {
    expect((await run(kind, [], { change: { to: "whatsapp:1 555 555 0100" } })).unsent).toEqual([]);
    expect(await run(kind, [], { change: { to: undefined } })).toMatchObject({
      unsent: messages,
      requests: [],
      failure: { cause: "refused", message: `Cannot send to ${kind}: to is not set.` },
    });
  });
});

test.each([
  ["whatsapp", 400, 131056, "rate-limit", 4],
  ["whatsapp", 400, 131048, "refused", 1],
  ["whatsapp", 400, 131026, "recipient", 1],
  ["whatsapp", 403, 200, "token", 1],
  ["twilio", 400, 63018, "rate-limit", 4],
  ["twilio", 429, 63038, "refused", 1],
])("%s: HTTP %i with code %i is %s", async (kind, status, code, cause, tries) => {
  const answers = Array(9).fill({ error: [status, code, "No"], retryAfter: "0" });
  const { failure, requests } = await run(kind, answers);
  expect([failure.cause, requests.length]).toEqual([cause, tries]);
});

test("a message that Twilio creates as failed is not accepted", async () => {
  const json = JSON.stringify({ sid: "SM1", status: "failed", error_code: 63016 });
  const result = await run("twilio", [(response) => response.writeHead(201).end(json)]);
  expect(result).toMatchObject({ accepted: [], failure: { cause: "window" } });
});

describe("an abort", () => {
  test("before the start sends nothing", async () => {
    expect(await run("twilio", [], { signal: AbortSignal.abort() })).toMatchObject({
      unsent: messages,
      requests: [],
      failure: { cause: "cancelled" },
    });
  });

  test("during a request leaves that message uncertain", async () => {
    const controller = new AbortController();
    const answers = ["accept", () => controller.abort()];
    expect(await run("twilio", answers, { signal: controller.signal })).toMatchObject({
      unsent: ["two", "three"],
      requests: ["one", "two"],
      failure: { cause: "uncertain" },
    });
  });

  test("after a rate limit ends the back-off", async () => {
    const controller = new AbortController();
    const limit = (response) => {
      // The client hangs up on a reply this long, which shows that it has read the status.
      response.on("close", () => controller.abort());
      response.writeHead(429, { "retry-after": "30" }).write(" ".repeat(100_000));
    };
    expect(await run("twilio", [limit], { signal: controller.signal })).toMatchObject({
      requests: ["one"],
      failure: { cause: "cancelled" },
    });
  });
});

test("explains the Cloud API's payment error, and does not try again", async () => {
  expect(await run("whatsapp", ["billing"])).toMatchObject({
    requests: ["one"],
    failure: { cause: "billing", message: expect.stringMatching(/code 131042.*payment method/) },
  });
});
