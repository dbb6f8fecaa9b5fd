import { quote } from "@plandiff/core";
import type { Nodes } from "mdast";
import type { Plan } from "../model.ts";
import { type Document, report } from "../source/document.ts";
import { isDiffFence, isListFence, namedFile } from "../source/fence-info.ts";
import { openingLine } from "./code-diff.ts";
import { childrenOf, isElement } from "./nodes.ts";

/** Warns of each list, and each diff fence that names a file, that belongs to no block, and so never counts. */
export function reportBareDiffs(document: Document, { source, tree }: Plan): void {
  const visit = (parent: Nodes): void => {
    const isBlock =
      isElement(parent) && /^(?:CodeDiff|CodeSnippet|FileChanges)$/.test(parent.name ?? "");
    for (const node of childrenOf(parent)) {
      visit(node);
      if (isBlock || node.type !== "code") continue;
      if (isListFence(node)) {
        report(document, openingLine(source, node), {
          rule: "bare-diff",
          message:
            "Found a list of files that the plan leaves out, expected it inside `<FileChanges>`",
          hint: "In MDX a bare fence is only an illustration. Put `<FileChanges>` around it.",
        });
      }
      if (!isDiffFence(node)) continue;
      const file = namedFile(source, node)?.value;
      if (!file) continue;
      report(document, openingLine(source, node), {
        rule: "bare-diff",
        message: `Found a diff of ${quote(file)} that the plan leaves out, expected it inside \`<CodeDiff>\``,
        hint: "In MDX a bare fence is only an illustration. Put `<CodeDiff>` around it, or take the file's name off it.",
      });
    }
  };
  visit(tree);
}
