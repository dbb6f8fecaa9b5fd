import type { PlanVerification } from "@plandiff/core";
import { type Plan, planModel } from "@plandiff/plan";
import { printableJson } from "../terminal.ts";

/** A built plan. */
export interface Built {
  text: string;
  /** The title of a page. */
  title?: string;
}

interface Format {
  extension: string;
  build(plan: Plan, verification?: PlanVerification): Promise<Built>;
}

/** What `build` can write. Each format loads its own code. */
export const formats = {
  html: {
    extension: ".html",
    async build(plan, verification) {
      const { renderDocument, renderPlanBody } = await loadHtml();
      const body = renderPlanBody(plan, { verification });
      return { text: renderDocument(body), title: body.title };
    },
  },
  markdown: {
    extension: ".md",
    async build(plan, verification) {
      const { planToMarkdown } = await import("@plandiff/markdown");
      return { text: planToMarkdown(plan, { verification }) };
    },
  },
  json: {
    extension: ".json",
    async build(plan, verification) {
      return { text: printableJson({ ...planModel(plan), verification }) };
    },
  },
} satisfies Record<string, Format>;

/** Loads the code that renders pages. */
export function loadHtml(): Promise<typeof import("@plandiff/html")> {
  // React picks its build as it loads, and the development one is several times slower.
  process.env.NODE_ENV ||= "production";
  return import("@plandiff/html");
}
