export type { AccessMode, Agent, AgentName } from "./agent.ts";
export { describeAccess, fitChange } from "./describe-change.ts";
export { mentionsAny } from "./exclusion.ts";
export { collectNotes } from "./notes/collect-notes.ts";
export { type LiveNotes, type NotesStatus, openNotes } from "./notes/live-notes.ts";
export { type AgentSetup, setUpAgent } from "./set-up.ts";
export { truncate } from "./truncate.ts";
export { reportUsage, type Usage, type UsageReport } from "./usage.ts";
