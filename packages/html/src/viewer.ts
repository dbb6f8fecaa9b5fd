// Apart from the index, since it is bundled for the browser.
export { enhance } from "@plandiff/react/viewer";
