import { type Finding, quote } from "@plandiff/core";
import { distance } from "fastest-levenshtein";
import type { MdxJsxAttribute } from "mdast-util-mdx";
import { type Document, report } from "../source/document.ts";
import type { Element } from "../source/element.ts";
import type { OpeningTag } from "../source/opening-tag.ts";
import type { Span } from "../source/span.ts";

/** What one attribute accepts. */
export type AttributeRule =
  | { type: "flag" }
  | {
      type: "string";
      required?: true;
      expected: string;
      example: string;
      accepts(value: string): boolean;
      /** A hint for an invalid value that is more specific than the example. */
      advise?(value: string): string | undefined;
    };

/** An attribute as written. It has no `value` if that was invalid; a flag's is the empty string. */
export interface Attribute extends Span {
  value?: string;
}

/** Checks an element's attributes against the rules for each name, and returns those it knows. */
export function readAttributes<Name extends string>(
  document: Document,
  element: Element,
  tag: OpeningTag,
  rules: Record<Name, AttributeRule>,
): Partial<Record<Name, Attribute>> {
  const names = Object.keys(rules) as Name[];
  const found: Partial<Record<Name, Attribute>> = {};
  // Required attributes that are not reported as missing, because a misspelt name or a spread was.
  const explained = new Set<string | undefined>();

  for (const [index, attribute] of element.attributes.entries()) {
    const span = tag.attributes[index] ?? tag;
    if (attribute.type !== "mdxJsxAttribute") {
      for (const name of names) explained.add(name);
      report(document, span, {
        rule: "unknown-attribute",
        message: `Found a spread on \`<${element.name}>\`, expected ${listOf(names)}`,
        hint: "Write each attribute out: a plan is checked without running it.",
      });
      continue;
    }
    const name = names.find((known) => known === attribute.name);
    if (name === undefined) {
      const known = knownMistake(attribute.name, element);
      const absent = names.filter((other) => !isWritten(element, other));
      const nearest = known
        ? undefined
        : (nearestName(attribute.name, absent) ?? guessNameFromValue(attribute, absent, rules));
      explained.add(nearest);
      report(document, span, {
        rule: "unknown-attribute",
        message: `Found the attribute ${quote(attribute.name)} on \`<${element.name}>\`, expected ${listOf(names)}`,
        hint: known ?? (nearest && `Did you mean \`${nearest}\`?`),
      });
    } else if (found[name]) {
      report(document, span, {
        rule: "duplicate-attribute",
        message: `Found \`${name}\` a second time, expected it once`,
      });
    } else {
      const finding = checkValue(document, attribute, span, rules[name]);
      if (finding) report(document, span, finding);
      found[name] = finding
        ? span
        : { start: span.start, end: span.end, value: String(attribute.value ?? "") };
    }
  }

  for (const name of names) {
    const rule: AttributeRule = rules[name];
    if (rule.type !== "string" || !rule.required || found[name] || explained.has(name)) continue;
    report(document, tag, {
      rule: "missing-attribute",
      message: `Found \`<${element.name}>\` without \`${name}\`, expected one as in \`${name}="${rule.example}"\``,
    });
  }
  return found;
}

function checkValue(
  document: Document,
  { name, value }: MdxJsxAttribute,
  span: Span,
  rule: AttributeRule,
): Finding | undefined {
  const written = (): string => quote(document.source.slice(span.start, span.end));
  if (rule.type === "flag") {
    if (value == null) return undefined;
    const isTrue = (typeof value === "string" ? value : value.value.trim()) === "true";
    return {
      rule: "invalid-attribute",
      message: `Found ${written()}, expected \`${name}\` with no value`,
      hint: `Write \`${name}\` alone to turn it on, and leave it out to turn it off.`,
      ...(isTrue && { edits: [{ start: span.start + name.length, end: span.end, text: "" }] }),
    };
  }
  if (typeof value === "string" && rule.accepts(value)) return undefined;
  return {
    rule: "invalid-attribute",
    message: `Found ${written()}, expected ${typeof value === "string" ? rule.expected : "a string in quotes"}`,
    hint:
      (typeof value === "string" && rule.advise?.(value)) ||
      `For example, \`${name}="${rule.example}"\`.`,
  };
}

function nearestName<Name extends string>(
  written: string,
  names: readonly Name[],
): Name | undefined {
  const lower = written.toLowerCase().slice(0, 100);
  const scored = names.map((name) => ({ name, cost: distance(lower, name.toLowerCase()) }));
  const [best] = scored.sort((a, b) => a.cost - b.cost);
  return best && best.cost <= Math.max(best.name.length, lower.length) / 2 ? best.name : undefined;
}

/** The hint for an attribute that is spelt correctly but belongs elsewhere. */
function knownMistake(name: string, element: Element): string | undefined {
  if (name === "side") return "Only an annotation in a `<CodeDiff>` has a side.";
  if (!/^(?:lang|language|syntax)$/i.test(name)) return undefined;
  return element.name === "CodeDiff"
    ? "Remove it: the colours follow the extension of the file's name."
    : "Remove it, and name the language on the fence.";
}

function isWritten(element: Element, name: string): boolean {
  return element.attributes.some((other) => "name" in other && other.name === name);
}

/** Guesses from the value which missing attribute was meant, such as `file` for `path="a.ts"`. */
function guessNameFromValue<Name extends string>(
  { name: written, value }: MdxJsxAttribute,
  absent: readonly Name[],
  rules: Record<Name, AttributeRule>,
): Name | undefined {
  if (typeof value !== "string") return undefined;
  // `file` accepts any text, so that alone proves nothing.
  const isPath = /[./]\w/.test(value) || /path|name|src/i.test(written);
  return absent.find((name) => {
    const rule: AttributeRule = rules[name];
    return (
      rule.type === "string" && rule.required && rule.accepts(value) && (name !== "file" || isPath)
    );
  });
}

function listOf(names: readonly string[]): string {
  if (names.length === 0) return "no attribute";
  const quoted = names.map((name) => `\`${name}\``);
  return quoted.length === 1
    ? `only ${quoted[0]}`
    : `${quoted.slice(0, -1).join(", ")} or ${quoted.at(-1)}`;
}

/** A line number as an attribute writes it, or nothing if it is not one. */
export function parseLineNumber(text: string): number | undefined {
  return /^[1-9]\d*$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
}

/** The rule for `file`. */
export const fileRule = {
  type: "string",
  expected: "a path that is not blank",
  example: "src/queue.ts",
  accepts: (value: string): boolean => value.trim() !== "",
} as const satisfies AttributeRule;
