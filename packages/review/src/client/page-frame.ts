import { Frame, listenForInput } from "@plandiff/html/viewer";
import { LiveDiffs } from "./diffs/live-diffs.ts";

/** The page's diffs and sections, and the reader's place among them. */
export const frame: Frame = new Frame();
/** Loads the page's diffs and their context. */
export const diffs: LiveDiffs = new LiveDiffs(frame);
listenForInput(frame);
