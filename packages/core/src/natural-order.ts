/** Sorts paths so that `2.mdx` comes before `10.mdx`. */
export function inNaturalOrder(paths: readonly string[]): string[] {
  return paths.toSorted(new Intl.Collator("en", { numeric: true }).compare);
}
