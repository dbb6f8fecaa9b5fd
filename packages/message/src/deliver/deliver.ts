import { setTimeout as sleep } from "node:timers/promises";
import { type Attempt, attempt, type FailureCause } from "./attempt.ts";
import { nextWait } from "./back-off.ts";
import { type Channel, checkChannel } from "./channel.ts";
import { cloudApi } from "./cloud-api.ts";
import { redactChannel } from "./credentials.ts";
import { explain } from "./explain.ts";
import type { Service } from "./service.ts";
import { twilio } from "./twilio.ts";

/** The result of sending some messages. */
export interface Delivery {
  /** The messages that the service accepted, in order. It may still fail to deliver them. */
  accepted: { id?: string }[];
  /** The message that failed, and all those after it. */
  unsent: string[];
  /** If the cause is `uncertain`, the service may have accepted the first of `unsent`. */
  failure?: { cause: FailureCause; message: string };
}

/** Sends messages one at a time, and stops at the first that is not accepted. It never rejects. */
export async function deliver(
  messages: readonly string[],
  channel: Channel,
  { signal }: { signal?: AbortSignal } = {},
): Promise<Delivery> {
  let checked: Channel;
  try {
    checked = checkChannel(channel);
  } catch (error) {
    const { message } = error as Error;
    return { accepted: [], unsent: [...messages], failure: { cause: "refused", message } };
  }

  const service = checked.kind === "whatsapp" ? cloudApi(checked) : twilio(checked);
  const accepted: Delivery["accepted"] = [];
  for (const [index, text] of messages.entries()) {
    const result = await sendWithRetries(text, service, signal);
    if (result.cause) {
      const { cause, detail } = result;
      const message = explain(cause, redactChannel(detail, checked), service);
      return { accepted, unsent: messages.slice(index), failure: { cause, message } };
    }
    accepted.push(result.id ? { id: redactChannel(result.id, checked) } : {});
  }
  return { accepted, unsent: [] };
}

/** Retries only after a rate limit, where it is certain that the message was not accepted. */
async function sendWithRetries(
  text: string,
  service: Service,
  signal?: AbortSignal,
): Promise<Attempt> {
  const waits: number[] = [];
  for (;;) {
    const result = await attempt(text, service, signal);
    const wait = result.cause === "rate-limit" ? nextWait(waits, result) : undefined;
    if (wait === undefined) return result;
    waits.push(wait);
    // An abort ends the wait, and the next attempt reports it.
    await sleep(wait, undefined, { signal }).catch(() => {});
  }
}
