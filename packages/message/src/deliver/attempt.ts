import { post } from "./post.ts";
import type { Refusal, Service } from "./service.ts";

/** Why a message was not accepted. After `uncertain` it may have been, so do not send it again. */
export type FailureCause = Refusal | "unreachable" | "uncertain" | "cancelled";

/** The result of one attempt. `detail` quotes the service, and is not yet safe to print. */
export type Attempt =
  | { cause?: undefined; id?: string }
  | { cause: FailureCause; detail: string; retryAfterMs?: number; backOff?: number };

const timeoutMs = 15_000;

const statusCauses: Record<number, Refusal> = { 401: "token", 413: "too-long", 429: "rate-limit" };

/** Sends one message, without retrying. */
export async function attempt(
  message: string,
  service: Service,
  signal?: AbortSignal,
): Promise<Attempt> {
  if (signal?.aborted) return { cause: "cancelled", detail: "" };
  const body = service.encode(message);
  const outcome = await post(service.url, { headers: service.headers, body, timeoutMs, signal });
  if (outcome.kind !== "reply") {
    const cause = outcome.kind === "lost" ? "uncertain" : "unreachable";
    return { cause, detail: outcome.reason };
  }

  const { status, headers, json } = outcome;
  if (status >= 300 && status < 400) {
    return { cause: "refused", detail: `HTTP ${status}, a redirect, which is never followed` };
  }
  const reply = service.decode(json);
  if (status < 300 && !reply?.error) {
    if (reply) return { id: reply.id };
    return { cause: "uncertain", detail: `HTTP ${status} with an unreadable reply` };
  }

  const { code, cause, detail: text, backOff } = reply?.error ?? {};
  const codes = code === undefined ? `HTTP ${status}` : `HTTP ${status}, code ${code}`;
  const detail = text ? `${codes}: ${text}` : codes;
  // A gateway can return these even though the service behind it accepted the message.
  if (status >= 500 || status === 408) return { cause: "uncertain", detail };
  return {
    cause: cause ?? statusCauses[status] ?? "refused",
    detail,
    retryAfterMs: readRetryAfter(headers.get("retry-after") ?? ""),
    backOff,
  };
}

/** The header holds seconds or a date. */
function readRetryAfter(value: string): number | undefined {
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  const date = value.endsWith("GMT") ? Date.parse(value) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - Date.now());
}
