import { expect, test } from "vitest";
import { redact } from "./credentials.ts";

test("replaces each token wherever it stands, in every form that a request gives it", () => {
  const env = {
    WHATSAPP_ACCESS_TOKEN: " EAA.b+c|d(e\n",
    TWILIO_ACCOUNT_SID: "AC1",
    TWILIO_AUTH_TOKEN: "0123456789",
  };
  const forms = ["EAA.b+c|d(e", "EAA.b%2Bc%7Cd%28e", "0123456789", "QUMxOjAxMjM0NTY3ODk="];
  for (const form of forms)
    expect(redact(`a${form}b ${form}`, env)).toBe("a[redacted]b [redacted]");
  expect(redact("AC1 EAAxb+c", env)).toBe("AC1 EAAxb+c");
});

test("leaves nothing of a token that starts with the other", () => {
  const env = { WHATSAPP_ACCESS_TOKEN: "abcdefgh", TWILIO_AUTH_TOKEN: "abcdefgh-more" };
  expect(redact("abcdefgh-more", env)).toBe("[redacted]");
});

test("replaces a short placeholder only where it is a whole word", () => {
  expect(redact("export KEY=x", { TWILIO_AUTH_TOKEN: "x" })).toBe("export KEY=[redacted]");
});

test("changes nothing without credentials", () => {
  expect(redact("a b", { WHATSAPP_ACCESS_TOKEN: " ", TWILIO_ACCOUNT_SID: "a" })).toBe("a b");
});
