import { attributeRules as annotation } from "./annotations.ts";
import type { AttributeRule } from "./attributes.ts";
import { attributeRules as codeDiff } from "./code-diff.ts";
import { attributeRules as codeSnippet } from "./code-snippet.ts";
import { attributeRules as textAnnotation } from "./text-annotation.ts";

/** Every attribute that an author may write on each component, shorthand included. */
export const componentAttributes: Record<string, Record<string, AttributeRule>> = {
  CodeDiff: codeDiff,
  CodeSnippet: codeSnippet,
  FileChanges: {},
  Annotation: { ...annotation, ...textAnnotation },
};
