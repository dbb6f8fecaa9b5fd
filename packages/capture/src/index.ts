export { captureAndRead, previewChange } from "./capture.ts";
export { type CaptureContext, diagnosticOf, TooLargeToPreview } from "./change.ts";
export { checkpointWorktree } from "./git/checkpoint.ts";
export * from "./public.ts";
export { changeSince, type EarlierChange, type SinceOptions } from "./since/change-since.ts";
