/** A part of a component's file that is not markup. */
export interface Section {
  /** The line that opens it. */
  opener: string;
  language: "ts" | "css";
}

type Part = "markup" | "script" | "style";

const componentLanguages = new Set(["vue", "svelte", "astro", "html"]);

/** What the lines of each part tend to look like. The first match counts. */
const typicalLines: [Part, RegExp][] = [
  ["markup", /^(?:<[\w/!]|\/?>|\{[{#/:@\w]|[\w:@#.|-]+=["'{])/],
  ["script", /^(?:import|export|const|let|var|function|async|await|return|interface|type|throw) /],
  ["script", /^[\w?]+: (?:string|number|boolean|[A-Z]\w*)\b/],
  ["style", /^(?:[a-z-]+: [^=]+;$|[.#&:][\w-][^(]*\{$|@media )/],
  ["script", /^(?:\/\/|\/\*\*|\* |\$: |(?:if|for|while) \(|[\w$.]+\(|\w+: .*[,{[]$)|=>| [+-]?= /],
];

/**
 * Guesses whether lines cut from the middle of a Vue, Svelte, Astro or HTML file begin inside its
 * script or its styles. Without the line that opens that part, they would be read as markup.
 */
export function guessOpenSection(lines: readonly string[], language: string): Section | undefined {
  if (!componentLanguages.has(language)) return undefined;
  const part = firstPart(lines, language);
  if (part === "markup") return undefined;
  if (part === "style") return { opener: "<style>", language: "css" };
  const isFrontMatter = language === "astro" && !lines.some((line) => line.includes("</script>"));
  return { opener: isFrontMatter ? "---" : '<script lang="ts">', language: "ts" };
}

/** The first line that opens or closes a part settles it. Failing that, most lines decide. */
function firstPart(lines: readonly string[], language: string): Part {
  const votes: Record<Part, number> = { markup: 0, script: 0, style: 0 };
  for (const [index, line] of lines.entries()) {
    const text = line.trim();
    if (language === "astro" && text === "---") {
      // A diff without a header may start at the top of the file, where `---` opens the script.
      const opens = index === 0 && (lines.includes("---", 1) || partOf(lines[1]) === "script");
      return opens ? "markup" : "script";
    }
    const [, closes, tag] = /^<(\/?)(script|style)\b/.exec(text) ?? [];
    if (tag) return closes ? (tag as Part) : "markup";
    const part = partOf(text);
    if (part) votes[part]++;
  }
  if (votes.markup >= Math.max(votes.script, votes.style)) return "markup";
  return votes.script >= votes.style ? "script" : "style";
}

function partOf(line = ""): Part | undefined {
  return typicalLines.find(([, pattern]) => pattern.test(line))?.[0];
}
