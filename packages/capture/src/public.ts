export type { ChangeSummary, Snapshot, SnapshotFile } from "@plandiff/core";
export { type BundleOptions, captureBundle } from "./bundle/bundle.ts";
export type { Workspace } from "./bundle/workspace.ts";
export { captureWorkspaces, type WorkspaceCapture } from "./bundle/workspaces.ts";
export { type CaptureOptions, type CaptureResult, capture } from "./capture.ts";
export type { Diagnostic } from "./change.ts";
export type { Target } from "./target.ts";
