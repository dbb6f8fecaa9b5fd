import { surroundingLength } from "./limits.ts";

/** What tells a quote apart from other places with the same text, which are its twins. */
export interface Surroundings {
  before: string;
  after: string;
  /**
   * If there were twins: which of how many places was meant, and the most characters of `before`
   * and `after` that a twin had too.
   */
  twins?: { index: number; count: number; score: number };
}

/** Each offset at which a text has a quote. */
export function placesOf(text: string, quote: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(quote); at >= 0 && quote; at = text.indexOf(quote, at + 1))
    places.push(at);
  return places;
}

/** Records what stands around the quote at an offset. */
export function surroundingsAt(text: string, quote: string, at: number): Surroundings {
  const around = textAround(text, quote, at);
  const places = placesOf(text, quote);
  if (places.length < 2) return around;
  const score = highest(
    places.map((other) => (other === at ? 0 : scoreAt(text, quote, other, around))),
  );
  return { ...around, twins: { index: places.indexOf(at), count: places.length, score } };
}

function textAround(text: string, quote: string, at: number): Surroundings {
  const end = at + quote.length;
  return {
    before: text.slice(Math.max(0, at - surroundingLength), at),
    after: text.slice(end, end + surroundingLength),
  };
}

/** The offset of an anchor's passage in searchable prose, unless it is outdated. */
export function proseOffset(
  text: string,
  anchor: Surroundings & { quote: string },
): number | undefined {
  const quote = searchableProse(anchor.quote);
  const at = findQuote(text, quote, anchor);
  return at !== undefined && isSameProse(text, quote, at, anchor) ? at : undefined;
}

/** The offset of an anchor's lines in searchable lines, unless they are outdated. */
export function linesOffset(
  text: string,
  anchor: Surroundings & { quote: readonly string[] },
): number | undefined {
  const quote = searchableLines(anchor.quote);
  const at = findQuote(text, quote, anchor);
  return at !== undefined && areSameLines(text, quote, at, anchor) ? at : undefined;
}

/** Finds a quote again. It gives nothing if the quote is gone, or if only a twin may be left. */
function findQuote(text: string, quote: string, around: Surroundings): number | undefined {
  const { twins } = around;
  const places = placesOf(text, quote);
  if (!twins && places.length < 2) return places[0];
  const scores = places.map((at) => scoreAt(text, quote, at, around));
  const best = highest(scores);
  const index = scores.indexOf(best);
  if (best > (twins?.score ?? 0) && index === scores.lastIndexOf(best)) return places[index];
  // Twins that nothing tells apart are told by their order, for as long as none comes or goes.
  const isAsBefore = twins?.count === places.length && scores[twins.index] === best;
  return isAsBefore ? places[twins.index] : undefined;
}

/** A quote that is shorter than this, such as a word or `return null`, may turn up anywhere. */
const distinctiveLength = 20;
/** How many characters of the prose beside a short quote must be as they were. */
const leastProseScore = 6;

/** Whether prose that reads like a quote is that quote, as far as the text around it can tell. */
function isSameProse(text: string, quote: string, at: number, was: Surroundings): boolean {
  const known = was.before.length + was.after.length;
  return (
    quote.length >= distinctiveLength ||
    scoreAt(text, quote, at, was) >= Math.min(known, leastProseScore)
  );
}

/** The same for lines. Short ones need a line with words in it still above them, or still below. */
function areSameLines(text: string, quote: string, at: number, was: Surroundings): boolean {
  if (quote.trim().length >= distinctiveLength) return true;
  const now = textAround(text, quote, at);
  const kept = (["before", "after"] as const).flatMap((side) =>
    was[side]
      .split("\n")
      .filter((line) => /[\p{L}\p{N}]/u.test(line))
      .map((line) => now[side].split("\n").includes(line)),
  );
  return kept.length === 0 || kept.includes(true);
}

/** How many characters around a place are those that stood around the quote. */
function scoreAt(text: string, quote: string, at: number, { before, after }: Surroundings): number {
  let [above, below] = [0, 0];
  while (above < before.length && text[at - 1 - above] === before.at(-1 - above)) above++;
  while (below < after.length && text[at + quote.length + below] === after[below]) below++;
  return above + below;
}

function highest(scores: readonly number[]): number {
  return scores.reduce((a, b) => Math.max(a, b), 0);
}

/** Prose as it is searched: without white space, so that rewrapping it changes nothing. */
export function searchableProse(text: string): string {
  return text.replace(/\s+/g, "");
}

/** Lines as they are searched: without what `verify --fix` or a formatter may change. */
export function searchableLines(lines: readonly string[]): string {
  const plain = lines.map((line) => line.replace(/[\s;]+/g, "").replace(/['`]/g, '"'));
  return `\n${plain.join("\n")}\n`;
}
