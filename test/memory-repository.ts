import { createTree } from "@plandiff/core";

/** A tree with the files of an object. A value is a text, bytes, or `{ link }` or `{ text, mode }`. */
export function reader(files) {
  return createTree(async (path) => {
    const file = files[path];
    if (file === undefined) {
      const isFolder = Object.keys(files).some((name) => name.startsWith(`${path}/`));
      return { type: isFolder ? "folder" : "missing" };
    }
    if (typeof file.link === "string") return { type: "link", bytes: Buffer.from(file.link) };
    if (file.submodule) return { type: "submodule" };
    return { type: "file", bytes: Buffer.from(file.text ?? file), mode: file.mode ?? "100644" };
  });
}

/** A `<CodeDiff>` whose fence starts on its fourth line. */
export function codeDiff(file, body, notes = "") {
  return `<CodeDiff file="${file}">\n\n\`\`\`diff\n${body}\n\`\`\`\n\n${notes}</CodeDiff>\n\n`;
}

/** A text with a line for each word. */
export const lines = (words) => words.replaceAll(" ", "\n").concat("\n");
