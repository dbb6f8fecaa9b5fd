export { type PlandiffOptions, plandiff as default } from "./integration.ts";
