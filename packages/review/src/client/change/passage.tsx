/** @jsxImportSource preact */
import { Icon, oneLine } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PlanPassage } from "../../protocol.ts";
import { Markdown } from "../markdown.tsx";

/** Names the part of the plan that speaks of a file, and opens it in place. */
export function Passage(props: { passage?: PlanPassage; lead?: string }): JSX.Element | null {
  const { passage, lead = "In the plan:" } = props;
  const [isOpen, setOpen] = useState(false);
  if (!passage) return null;
  return (
    <details class="work-passage" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <Icon name="right" />
        <span>
          {lead} <bdi>{oneLine(passage.heading) || "its opening"}</bdi>, line {passage.line}
        </span>
      </summary>
      {isOpen && <Markdown text={passage.text} />}
    </details>
  );
}
