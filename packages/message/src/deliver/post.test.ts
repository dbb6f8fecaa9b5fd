import { expect, test } from "vitest";
import { chatService } from "../../../../test/chat-service.ts";
import { channelFromEnv } from "./channel.ts";
import { post } from "./post.ts";
import { twilio } from "./twilio.ts";

test("gives up on a service that never answers", async () => {
  const { env } = await chatService("twilio", [() => {}]);
  const { url, headers, encode } = twilio(channelFromEnv("twilio", env));
  expect(await post(url, { headers, body: encode("one"), timeoutMs: 200 })).toEqual({
    kind: "lost",
    reason: "no reply in 0.2 s",
  });
});
