export { BusyError, exclusively } from "./collect/repository-lock.ts";
export { type Run, type RunOptions, runAndCollect } from "./collect/run-and-collect.ts";
export { type Channel, ChannelError, channelFromEnv, channelLimits } from "./deliver/channel.ts";
export { type Delivery, deliver } from "./deliver/deliver.ts";
export { type ChatChange, type FormatOptions, formatMessages } from "./format/format-messages.ts";
