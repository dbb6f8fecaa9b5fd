import type { ReactElement, ReactNode } from "react";
import type { NumberedRange } from "./annotation-index.ts";

interface AnnotationCardProps {
  range: NumberedRange;
  children: ReactNode;
}

/** An annotation: which lines it is about, then its body. */
export function AnnotationCard({ range, children }: AnnotationCardProps): ReactElement {
  const { side, start, end, index } = range;
  const lines = start === end ? `Line ${start}` : `Lines ${start}-${end}`;
  return (
    <div
      role="note"
      className="pd-card"
      aria-label={side === "old" ? `${lines}, old side` : lines}
      data-side={side}
      data-start={start}
      data-end={end}
      data-index={index}
      suppressHydrationWarning
    >
      <div className="pd-card-head">
        <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
          <path d="M4 2.5h8a2 2 0 0 1 2 2V9a2 2 0 0 1-2 2H8l-3.5 3v-3H4a2 2 0 0 1-2-2V4.5a2 2 0 0 1 2-2z" />
        </svg>
        <span className="pd-range">{lines}</span>
        {side === "old" && <span>old side</span>}
      </div>
      <div className="pd-prose">{children}</div>
    </div>
  );
}
