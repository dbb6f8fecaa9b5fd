const missingObject =
  /^(?:fatal|error): (?:could not fetch \w+ from promisor|(?:unable to|could not) read (?:tree \(?)?[\da-f]{40}|bad tree object|not a tree object)/im;

/** Whether git's standard error says that it needs a file or a folder that the clone lacks. */
export function isMissingObject(stderr: string): boolean {
  return missingObject.test(stderr);
}

/** How to get a missing object, which plandiff never fetches itself. `text` may hold its id. */
export function partialCloneAdvice(text: string): string {
  const [id] = /\b[\da-f]{40,64}\b/.exec(text) ?? [];
  const one = id ? `\`git cat-file -e ${id}\` fetches this object, and ` : "";
  return `In a partial clone, ${one}\`git fetch --refetch --no-filter\` fetches all that is missing.`;
}
