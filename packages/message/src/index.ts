export { shownPatches } from "./format/file-entries.ts";
export { minLimit } from "./format/format-messages.ts";
export * from "./public.ts";
