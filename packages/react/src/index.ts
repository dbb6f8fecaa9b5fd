export { stylesheet, viewerScript } from "./assets.ts";
export { CodeLine } from "./code-line.tsx";
export { Diff, Snippet } from "./figure.tsx";
export * from "./public.ts";
