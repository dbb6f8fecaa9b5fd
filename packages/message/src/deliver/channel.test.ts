import { expect, test } from "vitest";
import { ChannelError, channelFromEnv } from "./channel.ts";

const env = { WHATSAPP_ACCESS_TOKEN: "t", WHATSAPP_PHONE_NUMBER_ID: "1", WHATSAPP_TO: "+15550100" };
const read = (more) => channelFromEnv("whatsapp", { ...env, ...more });

test("takes settings as users paste them", () => {
  expect(
    channelFromEnv("twilio", {
      TWILIO_ACCOUNT_SID: " AC1\n",
      TWILIO_AUTH_TOKEN: "\ta+b/c=\r\n",
      TWILIO_FROM: "WhatsApp: +1 (555) 555-0199",
      TWILIO_TO: "1.555.555.0100",
      TWILIO_BASE_URL: " ",
    }),
  ).toEqual({
    kind: "twilio",
    accountSid: "AC1",
    authToken: "a+b/c=",
    from: "+15555550199",
    to: "+15555550100",
  });
});

test.each([
  ["+1 555-0100", "+15550100"],
  ["15550100", "+15550100"],
  ["\u202a+1\u00a0555\u20110100\u202c", "+15550100"],
  ["0044 7700 900123", "+447700900123"],
  ["+44 (0)7700 900123", "+447700900123"],
])("reads the number %j", (WHATSAPP_TO, to) => {
  expect(read({ WHATSAPP_TO }).to).toBe(to);
});

test("names every missing or malformed variable, and no value", () => {
  const bad = () => channelFromEnv("twilio", { TWILIO_AUTH_TOKEN: "a b", TWILIO_TO: "mum" });
  expect(bad).toThrow(ChannelError);
  expect(bad).toThrow(
    new ChannelError(
      "Cannot send to twilio: TWILIO_ACCOUNT_SID is not set; TWILIO_AUTH_TOKEN is malformed (expected the token alone, in ASCII with no spaces); TWILIO_FROM is not set; TWILIO_TO is malformed (expected one phone number with its country code).",
    ),
  );
});

test.each([
  ["WHATSAPP_ACCESS_TOKEN", "one\ntwo"],
  ["WHATSAPP_ACCESS_TOKEN", "EAAG…"],
  ["WHATSAPP_PHONE_NUMBER_ID", ".."],
  ["WHATSAPP_PHONE_NUMBER_ID", "1/2"],
  ["WHATSAPP_TO", "07700 900123"],
  ["WHATSAPP_TO", "+15550100 +15550101"],
  ["WHATSAPP_BASE_URL", "proxy.invalid"],
  ["WHATSAPP_BASE_URL", "http://proxy.invalid"],
  ["WHATSAPP_BASE_URL", "http://127.0.0.1.invalid"],
  ["WHATSAPP_BASE_URL", "ftp://localhost"],
  ["WHATSAPP_BASE_URL", "https://user:pass@proxy.invalid"],
  ["WHATSAPP_BASE_URL", "https://proxy.invalid/?a=b"],
])("refuses %s=%j", (name, value) => {
  expect(() => read({ [name]: value })).toThrow(`${name} is malformed`);
});

test.each(["https://proxy.invalid/v1", "http://localhost:81", "http://[::1]:81"])(
  "takes the base URL %s",
  (url) => {
    expect(read({ WHATSAPP_BASE_URL: `${url}/` }).baseUrl).toBe(url);
  },
);
