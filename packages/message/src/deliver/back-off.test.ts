import { expect, test } from "vitest";
import { nextWait } from "./back-off.ts";

test.each([
  [{}, [1000, 2000, 4000]],
  [{ backOff: 4 }, [1000, 4000, 16_000]],
  [{ retryAfterMs: 0 }, [0, 0, 0]],
  [{ retryAfterMs: 12_000 }, [12_000, 12_000]],
  [{ retryAfterMs: 31_000 }, []],
])("a lasting rate limit %j gets the waits %j", (limit, expected) => {
  const waits = [];
  for (let wait = nextWait(waits, limit); wait !== undefined; wait = nextWait(waits, limit)) {
    waits.push(wait);
  }
  expect(waits).toEqual(expected);
});
