import { hasErrors, type Problem } from "@plandiff/core";
import { ruleUrl } from "@plandiff/core/explain";
import {
  explainSyntaxError,
  mentionsComponents,
  type Plan,
  ProblemsError,
  readPlanInHost,
  scanText,
} from "@plandiff/plan";
import type { Root } from "mdast";
import type { Plugin, Processor } from "unified";
import type { VFile } from "vfile";
import { blockElements } from "./block-element.ts";

/**
 * Checks each `<CodeDiff>`, `<CodeSnippet>`, `<FileChanges>` and `<Annotation>`, and turns it into
 * the props that the components render. Every problem becomes a message on the file; with an error
 * among them, the compile then fails.
 */
export const remarkPlandiff: Plugin<[], Root> = createRemarkPlugin();

/** Makes the plugin, for a host that has more to do once a document has passed. */
export function createRemarkPlugin(after?: (plan: Plan, file: VFile) => void): Plugin<[], Root> {
  return function plandiff(this: Processor) {
    guardParser(this);
    return (tree, file) => {
      const source = String(file);
      if (source !== "" && !mentionsComponents(source)) return;
      if (isPlainMarkdown(this)) return;
      const plan = readPlanInHost(source, tree);
      reportProblems(file, plan.problems);
      for (const [node, element] of blockElements(plan)) Object.assign(node, element);
      after?.(plan, file);
    };
  };
}

/** Hosts run the same plugins on `.md` files, where our tags mean nothing. */
function isPlainMarkdown(processor: Processor): boolean {
  const extensions = processor.data("fromMarkdownExtensions")?.flat() ?? [];
  return processor.parser !== undefined && !extensions.some(({ enter }) => enter?.mdxJsxFlowTag);
}

/**
 * Before any transformer runs, a plan past a limit would keep the parser busy for minutes, and a
 * broken fence makes it throw about something else.
 */
function guardParser(processor: Processor): void {
  const parse = processor.parser;
  if (!parse) return;
  processor.parser = (source, file) => {
    if (mentionsComponents(source) && !isPlainMarkdown(processor) && scanText(source).overLimit) {
      reportProblems(file, readPlanInHost(source).problems);
    }
    try {
      return parse(source, file);
    } catch (error) {
      if (!mentionsComponents(source)) throw error;
      const { problems } = readPlanInHost(source);
      const isOurs = problems.some(({ rule }) => rule.startsWith("fence-"));
      reportProblems(file, isOurs ? problems : [explainSyntaxError(source, error)]);
      throw error;
    }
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
