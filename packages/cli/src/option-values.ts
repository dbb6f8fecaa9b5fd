import { InvalidArgumentError } from "commander";

const maxSeconds = 86_400;

/** Reads an option's length of time. */
export function parseSeconds(text: string): number {
  const seconds = /^\d+(?:\.\d+)?$/.test(text) ? Number(text) : 0;
  if (seconds > 0 && seconds <= maxSeconds) return seconds;
  throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${maxSeconds}.`);
}

/** Reads an option's count. */
export function parseCount(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number above 0, of at most nine digits.");
}
