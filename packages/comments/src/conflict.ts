/** One conflict. The base of `diff3` is optional, and may hold conflicts with longer markers. */
const conflict =
  /^<{7} [^\n]*\n(?<ours>.*?)(?:^\|{7}(?: [^\n]*)?\r?\n.*?)?^={7}\r?\n(?<theirs>.*?)^>{7} [^\n]*\n?/gms;

/** The two texts that git could not merge, or the text alone if it has no conflict. */
export function sidesOf(text: string): string[] {
  const sides = ["$<ours>", "$<theirs>"].map((side) => text.replace(conflict, side));
  return sides[0] === text ? [text] : sides;
}
