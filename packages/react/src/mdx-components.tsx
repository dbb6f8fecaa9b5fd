import type { DiffView, ListView, SnippetView } from "@plandiff/core";
import { Children, isValidElement, type ReactElement, type ReactNode } from "react";
import { Diff, Snippet } from "./figure.tsx";
import { List } from "./file-list.tsx";

/** What the remark plugin passes in place of the attributes and children that an author wrote. */
export interface CodeDiffProps {
  /** The checked and highlighted block, as JSON. */
  model?: string;
  /** Annotation bodies as plain MDX delivers them: `<div slot="note0">` and so on. */
  children?: ReactNode;
  /** Annotation bodies as Astro delivers them. */
  [slot: `note${number}`]: ReactNode;
}

/** A snippet takes the same props as a diff. */
export type CodeSnippetProps = CodeDiffProps;

/** A list has no annotations. */
export type FileChangesProps = Pick<CodeDiffProps, "model">;

function pluginDidNotRun(component: string): never {
  throw new Error(
    `<${component}> was rendered, but plandiff's remark plugin did not run on this document. ` +
      'Add `import remarkPlandiff from "plandiff/remark"` and `remarkPlugins: [remarkPlandiff]` ' +
      "to your MDX options.",
  );
}

function annotationBodies(
  props: CodeDiffProps,
  { annotations }: DiffView | SnippetView,
): ReactNode[] {
  const slotted = new Map<string | undefined, ReactNode>();
  Children.forEach(props.children, (child) => {
    if (isValidElement<{ slot?: string; children?: ReactNode }>(child)) {
      slotted.set(child.props.slot, child.props.children);
    }
  });
  return annotations.map((_, index) => props[`note${index}`] ?? slotted.get(`note${index}`));
}

/** Draws a `<CodeDiff>` that the remark plugin has prepared. */
export function CodeDiff(props: CodeDiffProps): ReactElement {
  const view: DiffView = JSON.parse(props.model ?? pluginDidNotRun("CodeDiff"));
  return <Diff view={view} bodies={annotationBodies(props, view)} />;
}

/** Draws a `<CodeSnippet>` that the remark plugin has prepared. */
export function CodeSnippet(props: CodeSnippetProps): ReactElement {
  const view: SnippetView = JSON.parse(props.model ?? pluginDidNotRun("CodeSnippet"));
  return <Snippet view={view} bodies={annotationBodies(props, view)} />;
}

/** Draws a `<FileChanges>` that the remark plugin has prepared. */
export function FileChanges(props: FileChangesProps): ReactElement {
  const view: ListView = JSON.parse(props.model ?? pluginDidNotRun("FileChanges"));
  return <List view={view} />;
}

// The plugin replaces every Annotation. Without this, MDX would blame a missing component.
function Annotation(): never {
  return pluginDidNotRun("Annotation");
}

/** The components to hand to MDX. */
export const components: {
  CodeDiff: typeof CodeDiff;
  CodeSnippet: typeof CodeSnippet;
  FileChanges: typeof FileChanges;
  Annotation: () => never;
} = { CodeDiff, CodeSnippet, FileChanges, Annotation };
