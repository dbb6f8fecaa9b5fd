import { readStream } from "@plandiff/system";

/** How a request ended. After `unreachable` nothing was sent; after `lost` it may have been. */
export type Outcome =
  | { kind: "reply"; status: number; headers: Headers; json: unknown }
  | { kind: "unreachable" | "lost"; reason: string };

interface PostOptions {
  headers: Record<string, string>;
  body: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

const maxReplyBytes = 64 * 1024;

/** Posts once, following no redirect. A reply's `json` is undefined if it cannot be read. */
export async function post(url: string, options: PostOptions): Promise<Outcome> {
  const { headers, body, timeoutMs } = options;
  const timeout = AbortSignal.timeout(timeoutMs);
  const signal = AbortSignal.any(options.signal ? [timeout, options.signal] : [timeout]);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers,
      body,
      redirect: "manual",
      signal,
    });
    const json = await readJson(response).catch(() => undefined);
    return { kind: "reply", status: response.status, headers: response.headers, json };
  } catch (error) {
    if (timeout.aborted) return { kind: "lost", reason: `no reply in ${timeoutMs / 1000} s` };
    if (signal.aborted) return { kind: "lost", reason: "cancelled while waiting for the reply" };
    const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    const reason = cause.code ?? cause.message;
    return neverConnected(cause)
      ? { kind: "unreachable", reason }
      : { kind: "lost", reason: `connection lost, ${reason}` };
  }
}

async function readJson({ body }: Response): Promise<unknown> {
  const bytes = await readStream(body as unknown as AsyncIterable<Uint8Array>, maxReplyBytes);
  return bytes && JSON.parse(bytes.toString());
}

/** Whether the error is known to occur before the request is sent. Any other may occur after. */
function neverConnected(error: NodeJS.ErrnoException): boolean {
  if (error instanceof AggregateError) return error.errors.every(neverConnected);
  if (error.syscall === "connect" || error.syscall === "getaddrinfo") return true;
  const early = /CONNECT_TIMEOUT|CERT|^UNABLE_TO_VERIFY|^ERR_SSL_WRONG_VERSION|^bad port$/;
  return early.test(error.code ?? error.message);
}
