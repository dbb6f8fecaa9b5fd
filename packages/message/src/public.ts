export { type ChatChange, type FormatOptions, formatMessages } from "./format/format-messages.ts";
