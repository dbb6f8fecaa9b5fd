import type { Context } from "hono";
import type { Versioned } from "../protocol.ts";

/** A value that the page follows. */
export interface Feed<Value> {
  /** Sets the value. If that changes it, it gets a new version and each listener is told. */
  publish(value: Value): void;
  current(): Value & Versioned;
  /** Returns the function that stops the listening. */
  listen(listener: (version: number) => void): () => void;
}

/** Starts a feed at version 1. */
export function createFeed<Value>(first: Value): Feed<Value> {
  let current = { ...first, version: 1 };
  let json = JSON.stringify(first);
  const listeners = new Set<(version: number) => void>();
  return {
    publish(value) {
      const next = JSON.stringify(value);
      if (next === json) return;
      json = next;
      current = { ...value, version: current.version + 1 };
      for (const listener of listeners) listener(current.version);
    },
    current: () => current,
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/** Answers with a feed's value, or with nothing if the page has that version. */
export function sendFeed(context: Context, feed: Feed<object>): Response {
  const value = feed.current();
  const isKnown = context.req.query("after") === String(value.version);
  return isKnown ? context.body(null, 204) : context.json(value);
}
