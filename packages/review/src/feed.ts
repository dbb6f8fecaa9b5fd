import type { Context } from "hono";
import type { Versioned } from "./protocol.ts";

/** A value that the page follows. */
export interface Feed<Value> {
  /** Sets the value. If it differs, it gets a new version and the listeners are called. */
  publish(value: Value): void;
  current(): Value & Versioned;
  /** Returns a function that removes the listener. */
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

/** Responds with a feed's value, or with 204 if the page already has that version. */
export function sendFeed(context: Context, feed: Feed<object>): Response {
  const value = feed.current();
  const isKnown = context.req.query("after") === String(value.version);
  return isKnown ? context.body(null, 204) : context.json(value);
}
