/** @jsxImportSource preact */
import { oneLine } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import type { VerdictSummary } from "../../../comments/protocol.ts";

interface Props {
  requests: VerdictSummary[];
  /** The ids of those that an approval will dismiss. */
  ticked: string[];
  onChange(ticked: string[]): void;
}

/** Lets a reviewer who approves dismiss the requests for changes of others, one by one. */
export function Dismissals({ requests, ticked, onChange }: Props): JSX.Element | null {
  if (requests.length === 0) return null;
  const toggle = (id: string): void =>
    onChange(ticked.includes(id) ? ticked.filter((each) => each !== id) : [...ticked, id]);
  return (
    <fieldset class="comment-dismissals">
      <legend>A request for changes outweighs your approval, unless you dismiss it.</legend>
      {requests.map(({ id, author }) => (
        <label key={id}>
          <input type="checkbox" checked={ticked.includes(id)} onChange={() => toggle(id)} />
          <span>
            Dismiss the request by <bdi>{oneLine(author)}</bdi> when I approve
          </span>
        </label>
      ))}
    </fieldset>
  );
}
