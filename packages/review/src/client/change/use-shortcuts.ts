import { useLayoutEffect } from "preact/hooks";

type Action = "next" | "previous" | "filter" | "chat" | "close" | "scroll";

const anywhere: Record<string, Action> = {
  j: "next",
  k: "previous",
  ArrowRight: "next",
  ArrowLeft: "previous",
  "/": "filter",
  c: "chat",
};
// These keys select a file only in the list. Elsewhere they scroll.
const inList: Record<string, Action> = { ArrowDown: "next", ArrowUp: "previous" };
const scrollKeys = [" ", "PageDown", "PageUp", "ArrowDown", "ArrowUp", "Home", "End"];

function actionOf(event: KeyboardEvent): Action | undefined {
  const { key } = event;
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return undefined;
  if (event.defaultPrevented || document.querySelector(":popover-open")) return undefined;
  if (key === "Escape") return "close";
  if (target.closest("input, textarea")) return undefined;
  // With Shift an arrow extends a selection.
  if (key.startsWith("Arrow") && event.shiftKey) return undefined;
  if (target === document.body && scrollKeys.includes(key)) return "scroll";
  return anywhere[key] ?? (target.closest("nav") ? inList[key] : undefined);
}

/** Listens for the page's keys, except while the reader types. */
export function useShortcuts(actions: Record<Action, () => void>): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const action = actionOf(event);
      if (!action) return;
      // The browser does the scrolling itself, in the element that the action focuses.
      if (action !== "scroll") event.preventDefault();
      actions[action]();
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, [actions]);
}
