// This is separate from index.ts, because it is bundled for the browser.
export { enhance } from "@plandiff/react/viewer";
