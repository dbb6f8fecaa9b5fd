// This is separate from index.ts, because it is bundled for the browser.
export {
  codeText,
  enhance,
  FigureLine,
  figureLines,
  lasting,
  lineAt,
  shownTable,
} from "@plandiff/react/viewer";
export { figuresIn } from "./frame/file-controls.ts";
export { filesIn, fileTree } from "./frame/file-tree.ts";
export { Frame, topEdge, topOf } from "./frame/frame.ts";
export { Icon } from "./frame/icon.tsx";
export { isComposing, listenForInput, onShortcut } from "./frame/input.ts";
export { goToFile, openDisclosures, startNavigation } from "./frame/navigation.ts";
export type { FrameFile } from "./frame/outline.ts";
export { readOutline } from "./frame/read-outline.ts";
export { Sidebar } from "./frame/sidebar.tsx";
export { perTab, readRecord, StoredMap, writeRecord } from "./frame/storage.ts";
export { Counts, formatCount, nameOf, oneLine } from "./frame/text.tsx";
export { useWatched, Watched } from "./frame/watched.ts";
