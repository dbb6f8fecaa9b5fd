/** @jsxImportSource preact */
import { Icon, oneLine, Sidebar } from "@plandiff/html/viewer";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import {
  FinishReview,
  SaveWarnings,
  SinceLastReview,
  ThreadList,
  UnreadChanges,
} from "./comments/index.ts";
import { frame } from "./page-frame.ts";
import { Status, type StatusProps } from "./status.tsx";

interface Props extends StatusProps {
  /** What is being reviewed. */
  name?: string;
  /** The code that a plan is checked against. */
  repository?: { name: string; root: string };
  /** Takes the place of the word on the server, in a page that has none. */
  status?: ComponentChildren;
  /** Buttons at the end of the bar. */
  actions?: ComponentChildren;
  /** Stays in the window, below the bar. */
  banner?: ComponentChildren;
}

/** What both live pages have around their content: the sidebar, and a bar that stays at the top. */
export function Shell(props: Props): JSX.Element {
  const { name = "", repository, actions, banner } = props;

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
      <Sidebar frame={frame}>
        <ThreadList />
      </Sidebar>
      <div class="live-top" ref={top}>
        <section class="live-bar" aria-label="Review status">
          <span class="live-logo" role="img" aria-label="plandiff">
            <Icon name="logo" />
          </span>
          <span class="live-subject">
            <bdi class="live-name">{oneLine(name)}</bdi>
            {repository && (
              <span class="live-repository" title={oneLine(repository.root)}>
                against <bdi>{oneLine(repository.name)}</bdi>
              </span>
            )}
          </span>
          {props.status ?? <Status {...props} />}
          {actions}
          <UnreadChanges />
          <SinceLastReview />
          <FinishReview />
        </section>
        <SaveWarnings />
        {banner}
      </div>
    </>
  );
}
