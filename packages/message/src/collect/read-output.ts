import type { Readable } from "node:stream";
import { truncated } from "../format/chat-text.ts";

/** The most UTF-16 units that are kept of each output. */
const maxOutput = 4 * 2 ** 20;
const maxWord = 2 ** 16;

/**
 * Reads one output of a command to its end, and keeps the start of it. `onOutput` receives all of
 * it in whole words, so that no credential is split between two calls.
 */
export function readOutput(stream: Readable, onOutput?: (text: string) => void): Promise<string> {
  let kept = "";
  let isCut = false;
  let word = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    isCut = kept.length >= maxOutput;
    if (!isCut) kept += chunk;
    if (!onOutput) return;
    const text = word + chunk;
    const afterSpace = Math.max(...[..." \r\n"].map((space) => text.lastIndexOf(space))) + 1;
    const end = text.length - afterSpace > maxWord ? text.length : afterSpace;
    word = text.slice(end);
    if (end > 0) onOutput(text.slice(0, end));
  });
  return new Promise((resolve) => {
    stream.once("close", () => {
      if (word !== "") onOutput?.(word);
      resolve(isCut ? `${kept}\n${truncated}` : kept);
    });
  });
}
