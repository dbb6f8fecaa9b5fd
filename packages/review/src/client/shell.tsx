/** @jsxImportSource preact */
import { Frame, Icon, listenForInput, oneLine, Sidebar } from "@plandiff/html/viewer";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { NoAccess } from "./connection.ts";
import { LiveDiffs } from "./diffs/live-diffs.ts";

/** The page's diffs and sections, and the reader's place among them. */
export const frame: Frame = new Frame();
/** Loads the page's diffs and their context. */
export const diffs: LiveDiffs = new LiveDiffs(frame);
listenForInput(frame);

interface Props {
  /** What is being reviewed. */
  name?: string;
  /** Why the latest fetch failed. */
  failure?: Error;
  /** Why the server cannot keep up with the plan or the code. */
  error?: string;
  isBroken?: boolean;
  /** Buttons at the end of the bar. */
  actions?: ComponentChildren;
  /** Stays in the window, below the bar. */
  banner?: ComponentChildren;
  /** Goes in the sidebar, below the files. */
  sidebar?: ComponentChildren;
}

const words = { reconnecting: "Reconnecting…", broken: "Broken save", live: "Live" };

/** What both live pages have around their content: the sidebar, and a bar that stays at the top. */
export function Shell(props: Props): JSX.Element {
  const { name = "", failure, error, isBroken, actions, banner, sidebar } = props;
  const cause = failure?.message ?? error;
  const status = cause !== undefined ? "reconnecting" : isBroken ? "broken" : "live";

  // Captions stick, and links land, just below the bar.
  const top = useRef<HTMLDivElement>(null);
  const measure = (): void => {
    const height = `${top.current?.offsetHeight}px`;
    const { style } = document.documentElement;
    if (style.getPropertyValue("--live-top") !== height) style.setProperty("--live-top", height);
  };
  useLayoutEffect(measure);
  useLayoutEffect(() => new ResizeObserver(measure).observe(top.current as Element), []);

  return (
    <>
      <Sidebar frame={frame}>{sidebar}</Sidebar>
      <div class="live-top" ref={top}>
        <section class="live-bar" aria-label="Review status">
          <span class="live-logo" role="img" aria-label="plandiff">
            <Icon name="logo" />
          </span>
          <bdi class="live-name">{oneLine(name)}</bdi>
          <span class="live-status" role="status" data-status={status}>
            <b>{failure instanceof NoAccess ? "No access." : words[status]}</b>
            {cause && ` ${oneLine(cause.replace(/\s+/g, " "))}`}
          </span>
          {actions}
        </section>
        {banner}
      </div>
    </>
  );
}
