interface Given {
  id: string;
  author: string;
  replaces?: string[];
}

/** The ids of the verdicts that a reviewer's next one replaces. */
export function replacedByNext(verdicts: readonly Given[], reviewer: string): string[] {
  return unreplaced(verdicts.filter(({ author }) => author === reviewer)).map(({ id }) => id);
}

/** Those of a reviewer's verdicts that none of the others replaces. */
export function unreplaced<Verdict extends Given>(own: readonly Verdict[]): Verdict[] {
  const replaced = new Set(own.flatMap(({ replaces = [] }) => replaces));
  return own.filter(({ id }) => !replaced.has(id));
}
