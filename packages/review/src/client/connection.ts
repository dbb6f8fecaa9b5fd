import type { Versioned } from "../protocol.ts";

const token = new URLSearchParams(location.search).get("token") ?? "";
const pollMs = 1500;
const timeoutMs = 15_000;

/** The server does not take this page's token, as when a later review has the same port. Waiting will not help. */
export class NoAccess extends Error {}

function failWith(message: string): () => never {
  return () => {
    throw new Error(message);
  };
}

/** Asks the server. Resolves to nothing for an empty reply, and rejects with words for the reader. */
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
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** A value on the server that the page keeps up with. */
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
      // Replies can overtake one another.
      if (value.version <= shown) return;
      show(value);
      shown = value.version;
    },
  };
}

/**
 * Keeps values current: by the server's events, and by polling while those or a fetch fail.
 * After each fetch it reports why the page is not keeping up, or nothing if it is.
 */
export function connect(values: Followed[], report: (failure: Error | undefined) => void): void {
  const failing = new Map<Followed, Error>();
  const latest = new Map<Followed, object>();
  const load = async (value: Followed): Promise<void> => {
    const attempt = {};
    latest.set(value, attempt);
    const failure = await value.load().then(
      () => undefined,
      (error: Error) => error,
    );
    if (!failure) failing.delete(value);
    // A late failure says nothing once a later fetch has gone well.
    else if (latest.get(value) === attempt || stream.readyState !== EventSource.OPEN)
      failing.set(value, failure);
    report([...failing.values()][0]);
  };
  const loadAll = (): void => values.forEach(load);

  const listen = (): EventSource => {
    const source = new EventSource(`/api/events?token=${encodeURIComponent(token)}`);
    // What changed while the stream was down is never announced.
    source.onopen = loadAll;
    for (const value of values) source.addEventListener(value.event, () => load(value));
    return source;
  };
  let stream = listen();

  setInterval(() => {
    if (stream.readyState !== EventSource.OPEN || failing.size > 0) loadAll();
    // A browser gives up for good on a stream that got an error status.
    if (stream.readyState === EventSource.CLOSED) stream = listen();
  }, pollMs);
  loadAll();
}
