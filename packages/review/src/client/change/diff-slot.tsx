/** @jsxImportSource preact */
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FileEntry } from "../../protocol.ts";
import { cachedDiff, loadDiff } from "./diff-cache.ts";
import { Icon } from "./icon.tsx";
import { replaceDiff } from "./replace-diff.ts";
import { oneLine } from "./text.tsx";

interface Props {
  file: FileEntry;
  neighbours: (FileEntry | undefined)[];
  scroller: RefObject<HTMLElement>;
}

const retryMs = 1500;
// Longer than a held key takes to repeat, so that files the reader skips are not fetched.
const pauseMs = 50;

/** One file's diff. After an edit, the old diff stays until the new markup has arrived. */
export function DiffSlot({ file, neighbours, scroller }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [shownKey, setShownKey] = useState<string>();
  const [error, setError] = useState<string>();

  useLayoutEffect(() => {
    let isWanted = true;
    let timer: number | undefined;
    const showOrLoad = (delay: number): void => {
      if (!isWanted || !host.current) return;
      const html = cachedDiff(file);
      if (html === undefined) timer = window.setTimeout(load, delay);
      else {
        replaceDiff(host.current, html, scroller.current ?? document.body);
        setShownKey(file.key);
        setError(undefined);
      }
    };
    const load = (): Promise<void> =>
      loadDiff(file)
        .catch(({ message }: Error) => isWanted && setError(message))
        .then(() => showOrLoad(retryMs));
    showOrLoad(pauseMs);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [file.key]);

  const isCurrent = shownKey === file.key;
  useLayoutEffect(() => {
    if (!isCurrent) return undefined;
    const timer = setTimeout(() => {
      // A failed prefetch is reported only when that file is opened.
      for (const each of neighbours) if (each) loadDiff(each).catch(() => {});
    }, pauseMs);
    return () => clearTimeout(timer);
  }, [isCurrent, ...neighbours.map((each) => each?.key)]);

  return (
    <>
      {error !== undefined && (
        <p class="card diff-error" role="alert">
          <Icon name="warning" />
          <span>
            <b>Cannot load {shownKey ? "the latest" : "this"} diff. Trying again…</b>{" "}
            {oneLine(error)}
          </span>
        </p>
      )}
      {shownKey === undefined && error === undefined && (
        <div class="skeleton" role="img" aria-label="Loading the diff" />
      )}
      <div class="diff" ref={host} aria-busy={!isCurrent} />
    </>
  );
}
