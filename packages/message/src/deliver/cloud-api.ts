import { z } from "zod";
import type { Channel } from "./channel.ts";
import { causeOf, type Refusal, type Service } from "./service.ts";

const pairRateLimit = 131056;

const codes = {
  token: [0, 3, 10, 190, 131005],
  recipient: [131021, 131026, 131030],
  window: [131047],
  billing: [131042],
  "rate-limit": [4, 80007, 130429, pairRateLimit],
  // The sender is restricted for spam, which a short wait will not lift.
  refused: [131048],
};

const reply = z.object({
  messages: z.array(z.object({ id: z.string().optional() })).optional(),
  error: z
    .object({
      code: z.number().optional(),
      message: z.string().optional(),
      error_data: z.object({ details: z.string() }).optional().catch(undefined),
    })
    .optional(),
});

/** Meta's WhatsApp Cloud API. */
export function cloudApi(channel: Extract<Channel, { kind: "whatsapp" }>): Service {
  const { accessToken, phoneNumberId, to, baseUrl = "https://graph.facebook.com/v26.0" } = channel;
  return {
    name: "WhatsApp",
    url: `${baseUrl}/${phoneNumberId}/messages`,
    headers: { authorization: `Bearer ${accessToken}`, "content-type": "application/json" },
    encode: (body) =>
      JSON.stringify({
        messaging_product: "whatsapp",
        recipient_type: "individual",
        to,
        type: "text",
        text: { preview_url: false, body },
      }),
    decode(json) {
      const { data } = reply.safeParse(json);
      if (!data?.error) return data && { id: data.messages?.[0]?.id };
      const { code, message, error_data } = data.error;
      const detail = [message, error_data?.details].filter(Boolean).join(": ");
      const cause = causeOf(code, codes) ?? generalCause(code ?? 0, detail);
      return { error: { code, cause, detail, backOff: code === pairRateLimit ? 4 : undefined } };
    },
    advice: {
      token:
        "Set WHATSAPP_ACCESS_TOKEN to a current one with the whatsapp_business_messaging permission.",
      recipient:
        "Check WHATSAPP_TO: it must be on WhatsApp and, for a test sender, on the app's list of recipients.",
    },
  };
}

function generalCause(code: number, detail: string): Refusal | undefined {
  if (code >= 200 && code <= 299) return "token";
  // These two codes are used for any bad parameter, and only the message says which one.
  if (code !== 100 && code !== 131009) return undefined;
  if (/at most \d+ characters/i.test(detail)) return "too-long";
  return /\bparam(eter)? '?to\b|phone number is malformed/i.test(detail) ? "recipient" : undefined;
}
