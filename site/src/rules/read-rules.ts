import type { MarkdownInstance } from "astro";
import { checkExamples, type ReportedProblem } from "./check-examples.ts";

/** A rule as its folder in `fixtures/rules` describes it. */
export interface RuleEntry {
  id: string;
  About: MarkdownInstance<object>["Content"];
  bad: string;
  good: string;
  /** What `plandiff check` says about `bad`. */
  problems: ReportedProblem[];
}

const folder = "../../../fixtures/rules";
const descriptions = import.meta.glob<RuleEntry["About"]>("../../../fixtures/rules/*/about.md", {
  import: "Content",
  eager: true,
});
const examples = import.meta.glob<string>("../../../fixtures/rules/*/{bad,good}.mdx", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** Every rule, in alphabetical order. */
export function readRules(): RuleEntry[] {
  const reported = checkExamples();
  return Object.entries(descriptions).map(([path, About]) => {
    const id = path.slice(folder.length + 1, -"/about.md".length);
    const problems = reported.filter(({ file }) => file === `${id}/bad.mdx`);
    if (problems.length === 0) throw new Error(`fixtures/rules/${id}/bad.mdx has no problem.`);
    return { id, About, problems, bad: example(id, "bad"), good: example(id, "good") };
  });
}

/** An example with its control characters spelt out, since they are what some rules are about. */
function example(id: string, name: string): string {
  const source = examples[`${folder}/${id}/${name}.mdx`];
  if (source === undefined) throw new Error(`There is no fixtures/rules/${id}/${name}.mdx.`);
  return source.replace(
    /[^\P{Cc}\t\n]|\p{Bidi_Control}/gu,
    (character) => `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );
}
