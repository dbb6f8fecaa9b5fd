import type { FailureCause } from "./attempt.ts";
import type { Service } from "./service.ts";

const maxDetailLength = 400;

/** Says on one line what happened and what to do. Redact `detail` first, since it may be cut. */
export function explain(cause: FailureCause, detail: string, { name, advice }: Service): string {
  const words: Record<FailureCause, [what: string, remedy: string]> = {
    token: [`${name} refused the token`, advice.token],
    recipient: [`${name} refused the recipient`, advice.recipient],
    window: [
      `${name} refused the message because the 24-hour window is closed`,
      "Send any message from the recipient's phone to the sender's number, then try again.",
    ],
    billing: [
      `${name} refused the message because of a problem with payment`,
      "Check that the sender's WhatsApp Business account has a working payment method.",
    ],
    "rate-limit": [`${name}'s rate limit did not lift in time`, "Try again later."],
    "too-long": [`${name} refused the message as too long`, "Use a lower limit."],
    refused: [
      `${name} refused the message`,
      "Check the sender's settings and account, and the base URL if you set one.",
    ],
    unreachable: [
      `${name} could not be reached`,
      "Check the network, and the base URL if you set one.",
    ],
    uncertain: [
      `${name} may have accepted the message, so it was not sent again`,
      "Look at the chat before you send it again.",
    ],
    cancelled: ["Sending was cancelled", "The remaining messages were not sent."],
  };
  const [what, remedy] = words[cause];
  return detail ? `${what} (${oneLine(detail)}). ${remedy}` : `${what}. ${remedy}`;
}

function oneLine(text: string): string {
  const characters = [...text.replace(/[\s\p{Cc}\p{Cf}]+/gu, " ").trim()];
  return (
    characters.slice(0, maxDetailLength).join("") + (characters.length > maxDetailLength ? "…" : "")
  );
}
