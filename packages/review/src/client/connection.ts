import type { Versioned } from "../protocol.ts";

const token = new URLSearchParams(location.search).get("token") ?? "";
const pollMs = 1500;
const timeoutMs = 15_000;
/** After this many polling intervals without a sign of life, the server counts as suspended. */
const maxSilence = 5;
const silent = new Error("The server does not answer. Is plandiff review suspended?");

/** The server rejects this page's token, as when a later review uses the same port. Do not retry. */
export class NoAccess extends Error {}

/** The server has understood a request, and would refuse it again. */
export class Refusal extends Error {}

function failWith(message: string): () => never {
  return () => {
    throw new Error(message);
  };
}

/** The address of a route, for the browser to open. */
export function routeUrl(path: string, query: Record<string, string>): string {
  return `/api/${path}?${new URLSearchParams({ ...query, token })}`;
}

/** Makes a request. An empty reply gives `undefined`, and errors have a message for the reader. */
export async function request<Reply>(
  path: string,
  method = "GET",
  body?: unknown,
): Promise<Reply | undefined> {
  const response = await fetch(`/api/${path}`, {
    method,
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(failWith("The server does not answer. Is plandiff review still running?"));
  if (response.status === 204) return undefined;
  if (response.status === 401) throw new NoAccess("Open the URL that plandiff review printed.");
  const reply = await response.json().catch(failWith("The server's reply cannot be read."));
  if ([400, 409, 413].includes(response.status)) throw new Refusal(reply.error);
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** Makes a GET request, and holds up the page until it is answered. Any failure gives `undefined`. */
export function requestAndBlock<Reply>(path: string): Reply | undefined {
  const blocking = new XMLHttpRequest();
  blocking.open("GET", `/api/${path}`, false);
  blocking.setRequestHeader("Authorization", `Bearer ${token}`);
  try {
    blocking.send();
    return blocking.status === 200 ? JSON.parse(blocking.responseText) : undefined;
  } catch {
    return undefined;
  }
}

/** A value on the server that the page keeps up to date. */
export interface Followed {
  /** The server-sent event that says it has changed. */
  event: string;
  /** Fetches it, and shows it if it is newer than what is shown. */
  load(): Promise<void>;
}

/** Follows the value at a path. */
export function follow<Value extends Versioned>(
  event: string,
  path: string,
  show: (value: Value) => void,
): Followed {
  let shown = 0;
  return {
    event,
    async load() {
      const value = await request<Value>(`${path}?after=${shown}`);
      if (value === undefined) return;
      if (typeof value?.version !== "number") throw new Error("The reply has no version.");
      // Replies can arrive out of order.
      if (value.version <= shown) return;
      show(value);
      shown = value.version;
    },
  };
}

/**
 * Keeps values up to date through server-sent events, and polls while the stream or a fetch is
 * failing. After each fetch, `report` receives the current failure, if there is one.
 */
export function connect(values: Followed[], report: (failure: Error | undefined) => void): void {
  const failing = new Map<Followed, Error>();
  const latest = new Map<Followed, object>();
  let silence = 0;
  const tell = (): void =>
    report([...failing.values()][0] ?? (silence >= maxSilence ? silent : undefined));
  const load = async (value: Followed): Promise<void> => {
    const attempt = {};
    latest.set(value, attempt);
    const failure = await value.load().then(
      () => undefined,
      (error: Error) => error,
    );
    if (!failure) failing.delete(value);
    // Ignore the failure of an old fetch if a newer one has started.
    else if (latest.get(value) === attempt || stream.readyState !== EventSource.OPEN)
      failing.set(value, failure);
    tell();
  };
  const loadAll = (): void => values.forEach(load);

  const listen = (): EventSource => {
    const source = new EventSource(`/api/events?token=${encodeURIComponent(token)}`);
    // No event is sent for changes that happened while the stream was down.
    source.onopen = loadAll;
    source.addEventListener("alive", () => {
      silence = 0;
      tell();
    });
    for (const value of values) source.addEventListener(value.event, () => load(value));
    return source;
  };
  let stream = listen();

  setInterval(() => {
    // The stream of a suspended server stays open.
    silence = stream.readyState === EventSource.OPEN ? silence + 1 : 0;
    if (silence === maxSilence) tell();
    if (stream.readyState !== EventSource.OPEN || failing.size > 0) loadAll();
    // Browsers do not reconnect a stream that got an error status.
    if (stream.readyState === EventSource.CLOSED) stream = listen();
  }, pollMs);
  loadAll();
}
