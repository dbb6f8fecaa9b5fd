import { hasErrors, type Problem, ruleUrl } from "@plandiff/diff";
import { explainParseError, ProblemsError, validateTree } from "@plandiff/plan";
import type { Root } from "mdast";
import type { Processor, Transformer } from "unified";
import type { VFile } from "vfile";
import { embedViews } from "./embed-views.ts";

/** Whether a document may hold one of our components. Any other is left alone. */
function mentionsComponents(source: string): boolean {
  return /<(?:CodeDiff|CodeSnippet|Annotation)\b/.test(source);
}

/**
 * Checks each `<CodeDiff>`, `<CodeSnippet>` and `<Annotation>`, and turns it into the props that
 * the components render. Every problem becomes a message on the file; with an error among them,
 * the compile then fails.
 */
export function remarkPlandiff(this: Processor): Transformer<Root> {
  // A broken fence makes the parser throw about something else, before any transformer runs.
  const parse = this.parser;
  if (parse) {
    this.parser = (source, file) => {
      try {
        return parse(source, file);
      } catch (error) {
        if (mentionsComponents(source)) reportProblems(file, explainParseError(source, error));
        throw error;
      }
    };
  }

  return (tree, file) => {
    const source = String(file);
    if (source !== "" && !mentionsComponents(source)) return;
    const { plan, problems } = validateTree(tree, source);
    reportProblems(file, problems);
    embedViews(plan);
  };
}

function reportProblems(file: VFile, problems: readonly Problem[]): void {
  for (const { rule, severity, message: reason, place, hint, fenceLine } of problems) {
    const message = file.message(reason, { place, ruleId: rule, source: "plandiff" });
    Object.assign(message, {
      fatal: severity === "error",
      url: ruleUrl(rule),
      note: hint,
      fenceLine,
    });
  }
  // A fatal message alone does not stop a compile.
  if (hasErrors(problems)) throw new ProblemsError(problems, file.path);
}
