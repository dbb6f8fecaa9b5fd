export { remarkPlandiff as default } from "./plugin.ts";
