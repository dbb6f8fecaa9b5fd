import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** The services that the stand-in can play. */
export const kinds = ["whatsapp", "twilio"] as const;
type Kind = (typeof kinds)[number];

const accessToken = "EAAGm0-test-access-token-7Zq";
const phoneNumberId = "106540352242922";
const accountSid = "ACtest0123456789";
const authToken = "test-auth-token-5f3c9a1b";
const basic = Buffer.from(`${accountSid}:${authToken}`).toString("base64");
const [from, to] = ["+15555550199", "+15555550100"];

/** Every form of the stand-in's credentials, which no output may hold. */
export const secrets = [accessToken, authToken, basic];

/** Each service's errors, as HTTP status, code and words. */
export const errors = {
  whatsapp: {
    token: [401, 190, "Error validating access token: Session has expired"],
    recipient: [400, 131030, "Recipient phone number not in allowed list"],
    window: [400, 131047, "Re-engagement message"],
    billing: [400, 131042, "Business eligibility payment issue"],
    "rate-limit": [400, 130429, "Rate limit hit"],
    "too-long": [400, 100, "Param text['body'] must be at most 4096 characters long."],
    refused: [400, 100, "Invalid parameter"],
    uncertain: [500, 131000, "Something went wrong"],
  },
  twilio: {
    token: [401, 20003, "Authenticate"],
    recipient: [400, 21211, "Invalid 'To' Phone Number"],
    window: [400, 63016, "Outside messaging window"],
    "rate-limit": [429, 20429, "Too Many Requests"],
    "too-long": [400, 21617, "The concatenated message body exceeds the 1600 character limit"],
    refused: [400, 63007, "Twilio could not find a Channel with the specified From address"],
    uncertain: [500, 20500, "Internal Server Error"],
  },
} as const;

type Failure = readonly [status: number, code: number, message: string];

/** How to answer a valid request: accept it, give an error, or write the response by hand. */
export type Answer =
  | "accept"
  | keyof (typeof errors)[Kind]
  | { error: Failure; retryAfter?: string }
  | ((response: ServerResponse) => void);

const services = {
  whatsapp: {
    base: "/v26.0",
    path: `/v26.0/${phoneNumberId}/messages`,
    authorization: `Bearer ${accessToken}`,
    contentType: "application/json",
    limit: 4096,
    read(body: string) {
      const json = JSON.parse(body);
      const valid = json.messaging_product === "whatsapp" && json.type === "text";
      return { valid, known: json.to === to, message: json.text.body };
    },
    success: (count: number) => ({
      status: 200,
      json: {
        messaging_product: "whatsapp",
        contacts: [{ input: to, wa_id: to.slice(1) }],
        messages: [{ id: `wamid.${count}` }],
      },
    }),
    failure: ([, code, message]: Failure) => ({
      error: {
        message: `(#${code}) ${message}`,
        type: "OAuthException",
        code,
        error_data: { messaging_product: "whatsapp", details: "See the error code." },
        fbtrace_id: "A1b2C3",
      },
    }),
  },
  twilio: {
    base: "",
    path: `/2010-04-01/Accounts/${accountSid}/Messages.json`,
    authorization: `Basic ${basic}`,
    contentType: "application/x-www-form-urlencoded",
    limit: 1600,
    read(body: string) {
      const form = new URLSearchParams(body);
      const valid = form.get("From") === `whatsapp:${from}`;
      return { valid, known: form.get("To") === `whatsapp:${to}`, message: form.get("Body") };
    },
    success: (count: number) => ({
      status: 201,
      json: { sid: `SM${count}`, status: "queued", error_code: null, error_message: null },
    }),
    failure: ([status, code, message]: Failure) => ({
      code,
      message,
      more_info: `https://www.twilio.com/docs/errors/${code}`,
      status,
    }),
  },
};

/**
 * Plays a chat service on loopback until the current test ends. It refuses an invalid request as
 * the service would. Valid ones get `answers` in turn, and are accepted once those run out.
 */
export async function chatService(kind: Kind, answers: Answer[] = []) {
  const service = services[kind];
  const script = [...answers];
  /** The message of every request, and of those that were accepted. */
  const [requests, accepted]: [string[], string[]] = [[], []];

  function choose({ method, url, headers }: IncomingMessage, body: string): Answer {
    const { valid, known, message } = service.read(body);
    requests.push(message);
    if (headers.authorization !== service.authorization) return "token";
    if (method !== "POST" || url !== service.path) return "refused";
    if (headers["content-type"] !== service.contentType || !valid || !message) return "refused";
    if (!known) return "recipient";
    if (message.length > service.limit) return "too-long";
    return script.shift() ?? "accept";
  }

  const server = createServer(async (request, response) => {
    const answer = choose(request, await text(request));
    if (typeof answer === "function") return answer(response);
    response.setHeader("content-type", "application/json");
    if (answer === "accept") {
      const { status, json } = service.success(accepted.push(requests.at(-1)));
      return response.writeHead(status).end(JSON.stringify(json));
    }
    const { error, retryAfter } =
      typeof answer === "string" ? { error: errors[kind][answer], retryAfter: undefined } : answer;
    if (retryAfter) response.setHeader("retry-after", retryAfter);
    return response.writeHead(error[0]).end(JSON.stringify(service.failure(error)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(async () => void (await close()));

  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    requests,
    accepted,
    close,
    url: origin + service.path,
    /** Both channels point here, so that no inherited setting can reach a real service. */
    env: {
      WHATSAPP_ACCESS_TOKEN: accessToken,
      WHATSAPP_PHONE_NUMBER_ID: phoneNumberId,
      WHATSAPP_TO: to,
      WHATSAPP_BASE_URL: origin + services.whatsapp.base,
      TWILIO_ACCOUNT_SID: accountSid,
      TWILIO_AUTH_TOKEN: authToken,
      TWILIO_FROM: from,
      TWILIO_TO: to,
      TWILIO_BASE_URL: origin + services.twilio.base,
    },
  };
}
