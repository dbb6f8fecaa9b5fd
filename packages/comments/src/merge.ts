import { UsageError } from "@plandiff/system/viewer";
import type { Comment, ReviewFile, Thread, Verdict, Wording } from "./review-file.ts";

/**
 * Joins reviews. The result is the same in any order, in any grouping and when repeated. Nothing
 * records a deletion, so what one of them has deleted and another still has is kept.
 */
export function mergeReviews(...reviews: ReviewFile[]): ReviewFile {
  return {
    ...joinFields(reviews.map(({ threads: _, verdicts: __, ...rest }) => rest)),
    threads: joinById(
      reviews.flatMap(({ threads }) => threads),
      joinThread,
    ),
    verdicts: joinById(
      reviews.flatMap(({ verdicts }) => verdicts),
      joinVerdict,
    ),
  };
}

function joinById<Item extends { id: string; time: string }>(
  items: Item[],
  join: (copies: Item[]) => Item,
): Item[] {
  const copies = new Map<string, Item[]>();
  for (const item of items) copies.set(item.id, [...(copies.get(item.id) ?? []), item]);
  return [...copies.values()].map(join).sort((a, b) => compare([a.time, a.id], [b.time, b.id]));
}

/** A thread stays resolved only if whoever resolved it had seen every reply and every reopening. */
function joinThread(copies: Thread[]): Thread {
  const replies = joinById(
    copies.flatMap((copy) => copy.replies),
    joinComment,
  );
  const reopenings = Math.max(...copies.map((copy) => copy.reopenings ?? 0));
  const hasSeenAll = (copy: Thread): boolean =>
    (copy.reopenings ?? 0) === reopenings &&
    replies.every(({ id }) => copy.replies.some((reply) => reply.id === id));
  const resolved = copies.some((copy) => copy.resolved && hasSeenAll(copy));
  return {
    ...joinComment(copies),
    replies,
    resolved,
    reopenings: reopenings || undefined,
    seenReplies: resolved ? replies.length : undefined,
  };
}

/** The last edit is shown. An edit replaces the first wording, and any other is kept beside it. */
function joinComment<Item extends Comment>(copies: Item[]): Item {
  const all = copies
    .flatMap((copy) => [copy as Wording, ...(copy.otherWordings ?? [])])
    .map(({ edited, text, suggestion }) => ({ edited, text, suggestion }));
  const edits = all.filter(({ edited }) => edited !== undefined);
  const rank = ({ edited = "", text, suggestion }: Wording): string[] => [
    edited,
    text,
    JSON.stringify(suggestion) ?? "",
  ];
  const [latest, ...others] = distinct(edits.length > 0 ? edits : all).sort((a, b) =>
    compare(rank(b), rank(a)),
  );
  return {
    ...joinFields(copies),
    ...latest,
    otherWordings: others.length > 0 ? others : undefined,
  };
}

/** A verdict is never edited, so there is no right choice between two that differ. */
function joinVerdict(copies: Verdict[]): Verdict {
  const said = copies.map((copy) => [
    copy.verdict,
    copy.author,
    copy.comment,
    copy.text,
    copy.dismisses ?? [],
  ]);
  if (distinct(said).length > 1)
    throw new UsageError(`cannot merge: two different verdicts have the id ${copies[0]?.id}`);
  const replaces = distinct(copies.flatMap((copy) => copy.replaces ?? [])).sort();
  return { ...joinFields(copies), replaces };
}

/** Every field of any copy. Of two values, the one whose JSON sorts last is taken. */
function joinFields<Item extends object>(copies: Item[]): Item {
  const fields = copies
    .flatMap((copy) => Object.entries(copy))
    .filter(([, value]) => value !== undefined)
    .sort(([a, x], [b, y]) => compare([a, JSON.stringify(x)], [b, JSON.stringify(y)]));
  return Object.fromEntries(fields) as Item;
}

function distinct<Value>(values: Value[]): Value[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

/** Orders two lists of texts by their first difference, whatever the locale. */
function compare(a: string[], b: string[]): number {
  const at = a.findIndex((text, index) => text !== b[index]);
  if (at < 0) return 0;
  return (a[at] as string) < (b[at] as string) ? -1 : 1;
}
