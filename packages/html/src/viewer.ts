// This is separate from index.ts, because it is bundled for the browser.
export { codeText, enhance } from "@plandiff/react/viewer";
export { figuresIn } from "./frame/file-controls.ts";
export { filesIn, fileTree } from "./frame/file-tree.ts";
export { Frame, topEdge, topOf } from "./frame/frame.ts";
export { Icon } from "./frame/icon.tsx";
export { listenForInput, onShortcut } from "./frame/input.ts";
export { goToFile, openDisclosures, startNavigation } from "./frame/navigation.ts";
export type { FrameFile } from "./frame/outline.ts";
export { readOutline } from "./frame/read-outline.ts";
export { Sidebar, useFrame } from "./frame/sidebar.tsx";
export { StoredMap } from "./frame/storage.ts";
export { Counts, formatCount, nameOf, oneLine } from "./frame/text.tsx";
