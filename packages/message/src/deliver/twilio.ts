import { z } from "zod";
import type { Channel } from "./channel.ts";
import { basicAuth } from "./credentials.ts";
import { causeOf, type Service } from "./service.ts";

const codes = {
  token: [20003],
  recipient: [21211, 21608, 21610, 21614, 63003, 63015, 63024],
  window: [63016],
  "rate-limit": [20429, 63018],
  "too-long": [21617, 21658],
  // The account's daily limit is used up, which a short wait will not lift.
  refused: [63038],
};

/** An error, or a Message resource, which has fields of its own for a failure. */
const reply = z.object({
  code: z.number().nullish(),
  message: z.string().nullish(),
  sid: z.string().nullish(),
  status: z.union([z.string(), z.number()]).nullish(),
  error_code: z.number().nullish(),
  error_message: z.string().nullish(),
});

/** WhatsApp through Twilio's Messages resource. */
export function twilio(channel: Extract<Channel, { kind: "twilio" }>): Service {
  const { accountSid, authToken, from, to, baseUrl = "https://api.twilio.com" } = channel;
  return {
    name: "Twilio",
    url: `${baseUrl}/2010-04-01/Accounts/${accountSid}/Messages.json`,
    headers: {
      authorization: `Basic ${basicAuth(accountSid, authToken)}`,
      "content-type": "application/x-www-form-urlencoded",
    },
    encode: (Body) => `${new URLSearchParams({ From: address(from), To: address(to), Body })}`,
    decode(json) {
      const { data } = reply.safeParse(json);
      if (!data) return undefined;
      const code = data.code ?? data.error_code ?? undefined;
      const detail = data.message ?? data.error_message ?? "";
      const failed = code || detail || data.status === "failed" || data.status === "undelivered";
      if (!failed) return { id: data.sid ?? undefined };
      return { error: { code, cause: causeOf(code, codes), detail } };
    },
    advice: {
      token: "Check TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN against the Twilio Console.",
      recipient: "Check TWILIO_TO: it must be on WhatsApp and, for the sandbox, have joined it.",
    },
  };
}

/** Without the prefix, Twilio would send an SMS. */
function address(number: string): string {
  return `whatsapp:${number}`;
}
