// This is separate from index.ts, because it is bundled for the browser.
export {
  announce,
  codeText,
  enhance,
  FigureLine,
  figureLines,
  lasting,
  lineAt,
  moveTo,
  openDisclosures,
  shownTable,
  topOf,
} from "@plandiff/react/viewer";
export { figuresIn } from "./frame/file-controls.ts";
export { filesIn, fileTree } from "./frame/file-tree.ts";
export { Frame, topEdge } from "./frame/frame.ts";
export { Icon } from "./frame/icon.tsx";
export { isComposing, listenForInput, onShortcut } from "./frame/input.ts";
export { prepareToSkip } from "./frame/large-page.ts";
export { goToFile, goToPlace, startNavigation } from "./frame/navigation.ts";
export type { FrameFile } from "./frame/outline.ts";
export { readOutline } from "./frame/read-outline.ts";
export { holdPlace, placeOf } from "./frame/reader-place.ts";
export { Sidebar } from "./frame/sidebar.tsx";
export { perTab, readRecord, StoredMap, writeRecord } from "./frame/storage.ts";
export { Counts, formatCount, nameOf, oneLine } from "./frame/text.tsx";
export { useWatched, Watched } from "./frame/watched.ts";
