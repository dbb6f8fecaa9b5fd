import { quote } from "@plandiff/core";
import type { TextAnnotation } from "../model.ts";
import { type Document, report } from "../source/document.ts";
import type { Element } from "../source/element.ts";
import type { OpeningTag } from "../source/opening-tag.ts";
import { type Attribute, type AttributeRule, readAttributes } from "./attributes.ts";

const text: AttributeRule = {
  type: "string",
  expected: "some of the text of one line",
  example: "retries = 5",
  accepts: (value) => value.trim() !== "" && !/[\r\n]/.test(value),
};

/** The attributes that an `<Annotation>` may have in place of `lines`. */
export const attributeRules = { on: text, through: text };

/** Whether an `<Annotation>` has `on` in place of `lines`. */
export function namesLinesByText({ attributes }: Element): boolean {
  const names = attributes.map((attribute) => ("name" in attribute ? attribute.name : ""));
  return names.includes("on") && !names.includes("lines");
}

/** Reports `on` as shorthand, and returns the annotation if its attributes are otherwise sound. */
export function readTextAnnotation(
  document: Document,
  element: Element,
  tag: OpeningTag,
  sideRule: AttributeRule | undefined,
): TextAnnotation[] {
  const before = document.problems.length;
  const rules = { ...attributeRules, ...(sideRule && { side: sideRule }) };
  const { on, through, side } = readAttributes<string>(document, element, tag, rules);
  if (!on || document.problems.length > before) return [];
  const withValue = (attribute: Attribute): TextAnnotation["on"] => ({ value: "", ...attribute });
  report(document, on, {
    rule: "annotation-text",
    message: `Found the shorthand ${quote(`on="${on.value}"`)}, expected \`lines\` with line numbers`,
    hint: "`plandiff verify --fix` turns it into `lines`.",
  });
  const given = side && (side.value === "old" ? "old" : "new");
  return [{ on: withValue(on), through: through && withValue(through), side: given }];
}
