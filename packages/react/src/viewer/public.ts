export { enhance } from "./index.ts";
