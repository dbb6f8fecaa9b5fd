import type { Code } from "mdast";

/** The text of a diff, and its file. */
export interface DiffText {
  path: string;
  text: string;
}

/** The diffs of a fence that holds one `*** Begin Patch` envelope and nothing else. */
export function readEnvelope({ value }: Code): DiffText[] | undefined {
  const lines = value.trim().split(/\r?\n/);
  if (lines[0] !== "*** Begin Patch" || lines.at(-1) !== "*** End Patch") return undefined;
  const files: { action: string; path: string; movedTo?: string; body: string[] }[] = [];
  for (const line of lines.slice(1, -1)) {
    const [, action, path = ""] = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(line) ?? [];
    const [, movedTo] = /^\*\*\* Move to: (.+)/.exec(line) ?? [];
    const file = files.at(-1);
    if (action) files.push({ action, path: path.trim(), body: [] });
    else if (!file) return undefined;
    else if (movedTo) file.movedTo = movedTo.trim();
    else if (line !== "*** End of File") file.body.push(line);
  }
  if (files.length === 0) return undefined;
  return files.map(({ action, path, movedTo, body }) => {
    const lines = [...headerOf(action, path, movedTo), ...body];
    return { path: movedTo ?? path, text: `${lines.join("\n").replace(/\n+$/, "")}\n` };
  });
}

function headerOf(action: string, path: string, movedTo: string | undefined): string[] {
  if (action === "Add") return ["--- /dev/null", `+++ b/${path}`];
  if (action === "Delete") return [`--- a/${path}`, "+++ /dev/null", "@@ ... @@"];
  if (!movedTo) return [];
  return [`diff --git a/${path} b/${movedTo}`, `rename from ${path}`, `rename to ${movedTo}`];
}
