import { revealHidden } from "@plandiff/core";
import type { ReactNode } from "react";
import { Fence } from "./fence.tsx";

interface SketchProps {
  code: string;
  language: string;
  path?: string;
  /** Where the plan says that the code starts in its file. */
  startLine?: number;
}

/** A fence that could be taken for a change to a file, and that nothing compares with the code. */
export function Sketch({ code, language, path, startLine }: SketchProps): ReactNode {
  return (
    <figure className="plan-sketch">
      <figcaption>
        {path && (
          <span className="plan-sketch-path">
            {revealHidden(path)}
            {startLine !== undefined && `:${startLine}`}
          </span>
        )}
        <span className="plan-sketch-kind">
          {startLine === undefined ? "Sketch" : "Quotation"}, not checked
        </span>
      </figcaption>
      <Fence code={code} language={language} />
    </figure>
  );
}
