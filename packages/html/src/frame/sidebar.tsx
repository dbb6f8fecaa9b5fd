/** @jsxImportSource preact */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Frame } from "./frame.ts";
import { Icon } from "./icon.tsx";
import { isComposing, onShortcut } from "./input.ts";
import { formatCount } from "./text.tsx";
import { keepInView, Tree } from "./tree.tsx";
import { useWatched } from "./watched.ts";

// No heading can have this id, since a slug has no colon.
const sidebarId = "frame:sidebar";

/**
 * The sections and files of a page, followed by any `children`. In a narrow window it is a drawer.
 * As a popover, that closes on Escape or a click outside, and gives the focus back.
 */
export function Sidebar(props: { frame: Frame; children?: ComponentChildren }): JSX.Element {
  const { frame, children } = props;
  const { files, sections } = frame;
  useWatched(frame);
  const sidebar = useRef<HTMLElement>(null);
  useLayoutEffect(
    () =>
      onShortcut({
        "/": () => {
          if (!sidebar.current?.checkVisibility()) sidebar.current?.showPopover();
          sidebar.current?.querySelector("input")?.select();
          sidebar.current?.querySelector("input")?.focus();
        },
      }),
    [],
  );
  const diffs = files.filter(({ entry }) => !entry);
  const viewed = diffs.filter((file) => frame.isViewed(file)).length;
  const progress = `${formatCount(viewed)} of ${formatCount(diffs.length)} viewed`;
  return (
    <nav class="frame" aria-label="Contents">
      <button type="button" class="frame-skip" onClick={skipToContent}>
        Skip to the content
      </button>
      <button type="button" class="frame-opener" popovertarget={sidebarId}>
        <Icon name="list" />
        {files.length > 0 && sections.length === 0 ? "Files" : "Contents"}
      </button>
      {/* biome-ignore lint/a11y: the clicks are those of its links */}
      <section
        id={sidebarId}
        class="frame-sidebar"
        popover="auto"
        ref={sidebar}
        onToggle={({ currentTarget }) =>
          currentTarget.querySelectorAll("[aria-current]").forEach(keepInView)
        }
        onClick={({ target, currentTarget }) => {
          if ((target as Element).closest("a, .frame-close")) currentTarget.togglePopover(false);
        }}
      >
        <button type="button" class="frame-close" aria-label="Close">
          <Icon name="close" />
        </button>
        {sections.length > 0 && <Sections frame={frame} />}
        {files.length > 0 && (
          <div class="frame-files">
            <p class="frame-heading">
              <b>Files</b>
              {diffs.length > 0 && (
                <>
                  <span role="status">{progress}</span>
                  <progress aria-hidden="true" value={viewed} max={diffs.length} />
                </>
              )}
            </p>
            <Filter frame={frame} />
            <Tree frame={frame} />
          </div>
        )}
        {children}
        {diffs.length > 0 && (
          <p class="frame-keys">
            <span>
              <kbd>j</kbd> <kbd>k</kbd> move
            </span>
            <span>
              <kbd>x</kbd> fold
            </span>
            <span>
              <kbd>v</kbd> viewed
            </span>
          </p>
        )}
      </section>
    </nav>
  );
}

function skipToContent(): void {
  const main = document.querySelector("main");
  main?.setAttribute("tabindex", "-1");
  main?.focus({ preventScroll: true });
}

function Sections({ frame: { sections, currentSection } }: { frame: Frame }): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => keepInView(list.current?.querySelector("[aria-current]")),
    [currentSection?.id],
  );
  return (
    <>
      <p class="frame-heading">
        <b>Sections</b>
      </p>
      <div class="frame-sections" ref={list}>
        {sections.map(({ id, label, level }) => (
          <a
            key={id}
            href={`#${id}`}
            data-level={level}
            aria-current={id === currentSection?.id ? "location" : undefined}
          >
            {label}
          </a>
        ))}
      </div>
    </>
  );
}

function Filter({ frame }: { frame: Frame }): JSX.Element {
  const { filter, listed, files } = frame;
  const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLInputElement>): void => {
    if (isComposing(event)) return;
    const first = event.currentTarget.closest("nav")?.querySelector<HTMLElement>(".frame-file");
    if (event.key === "Escape" && filter !== "") frame.setFilter("");
    else if (event.key === "ArrowDown") first?.focus();
    else if (event.key === "Enter" && first) {
      event.currentTarget.blur();
      first.click();
    } else {
      if (event.key === "Escape") event.currentTarget.blur();
      return;
    }
    event.preventDefault();
  };
  return (
    <div class="frame-filter">
      <Icon name="search" />
      <input
        type="search"
        aria-label="Filter files"
        aria-keyshortcuts="/"
        placeholder="Filter, as in lib *.ts !test"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={filter}
        onInput={(event) => frame.setFilter(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <span aria-live="polite">
        {filter && `${formatCount(listed.length)} of ${formatCount(files.length)}`}
      </span>
      {!filter && <kbd>/</kbd>}
    </div>
  );
}
