/** A string with the colon that makes it a key, or a brace outside a string. */
const token = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]/g;

/** The first key that one object of a valid JSON text has twice. `JSON.parse` keeps only the last. */
export function repeatedKey(json: string): { key: string; line: number } | undefined {
  const open: Set<string>[] = [];
  for (const { 0: found, 1: quoted = "", 2: colon, index } of json.matchAll(token)) {
    if (found === "{") open.push(new Set());
    if (found === "}") open.pop();
    if (!colon) continue;
    const key: string = JSON.parse(quoted);
    if (open.at(-1)?.has(key)) return { key, line: json.slice(0, index).split("\n").length };
    open.at(-1)?.add(key);
  }
  return undefined;
}
