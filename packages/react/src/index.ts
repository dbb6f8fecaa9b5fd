export { stylesheet, viewerScript } from "./assets.ts";
export { Diff, Snippet } from "./figure.tsx";
export { List } from "./file-list.tsx";
export * from "./public.ts";
export { codeHtml } from "./row-html.ts";
