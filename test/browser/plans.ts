/** A `<CodeDiff>` block. */
export function codeDiff(attributes: string, lines: string[], ...annotations: string[]): string {
  const fence = ["```diff", ...lines, "```"].join("\n");
  return [`<CodeDiff ${attributes}>`, fence, ...annotations, "</CodeDiff>"].join("\n\n");
}

/** An `<Annotation>` block. */
export function annotation(attributes: string, body: string): string {
  return `<Annotation ${attributes}>\n\n${body}\n\n</Annotation>`;
}

/** A plan with a title, made of the given blocks. */
export function plan(...blocks: string[]): string {
  return `${["# Cache expiry", ...blocks].join("\n\n")}\n`;
}

/** Prose that is several screens tall. */
export const filler = Array.from({ length: 40 }, (_, n) => `Paragraph ${n}.`).join("\n\n");

/** A diff with paired and unpaired lines, a blank line, and overlapping notes on both sides. */
export const cacheDiff = codeDiff(
  'file="src/store/cache.ts" showLineNumbers showLineCounts',
  [
    "@@ -12,8 +12,10 @@ export class Cache",
    "   async get(key: string) {",
    "-    const ttl = 30;",
    "+    // Seconds, as configured.",
    "+    const ttl = this.options.ttlSeconds;",
    "     const entry = this.entries.get(key);",
    "-    if (entry) return entry.value;",
    "+    if (entry && !expired(entry, ttl)) return entry.value;",
    '+    metrics.count("cache.miss");',
    " ",
    "     return this.load(key);",
    "   }",
    " }",
  ],
  annotation('lines="16-17"', "Evict first, so that `load()` never leaves a **stale** value."),
  annotation('lines="13-14" side="old"', "The old limit was fixed."),
  annotation('lines="17"', "See [the dashboard](https://example.com/).\n\n- hits\n- misses"),
);

/** A diff without line numbers or a hunk header. */
export const headerlessDiff = codeDiff('file="README.md"', [
  " Cache",
  "-Never expires.",
  "+Expires.",
]);

/** A diff with no lines. */
export const renameDiff = codeDiff('file="src/store/lru.ts"', [
  "diff --git a/src/lru.ts b/src/store/lru.ts",
  "similarity index 100%",
  "rename from src/lru.ts",
  "rename to src/store/lru.ts",
]);

/** A snippet with a note. */
export const snippet = [
  '<CodeSnippet file="src/clock.ts" startLine="40">',
  "```ts\nexport function now(): number {\n  return Date.now();\n}\n```",
  annotation('lines="41"', "Tests replace this:\n\n```ts\nvi.useFakeTimers();\n```"),
  "</CodeSnippet>",
].join("\n\n");

/** A `<FileChanges>` block. */
export function fileChanges(...entries: string[]): string {
  return ["<FileChanges>", ["```files", ...entries, "```"].join("\n"), "</FileChanges>"].join(
    "\n\n",
  );
}

/** One block of each kind. */
export const samplePlan = plan(cacheDiff, headerlessDiff, renameDiff, snippet);
