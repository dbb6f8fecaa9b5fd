/** @jsxImportSource preact */

import type { Usage, UsageReport } from "@plandiff/agent";
import { formatCount, Icon } from "@plandiff/html/viewer";
import type { JSX } from "preact";

const tokens =
  (key: Extract<keyof Usage, `${string}Tokens`>) =>
  (usage: Usage): string =>
    usage.status === "unavailable" ? "–" : formatCount(usage[key]);

const rows: Record<string, (usage: Usage) => string> = {
  Calls: ({ calls }) => formatCount(calls),
  Input: tokens("inputTokens"),
  Output: tokens("outputTokens"),
  "Cache read": tokens("cacheReadTokens"),
  "Cache write": tokens("cacheWriteTokens"),
  Counts: ({ status }) => status,
};

/** A button that shows how many tokens this review has used. */
export function UsageMenu({ usage }: { usage: UsageReport }): JSX.Element {
  return (
    <>
      <button type="button" class="button" popovertarget="usage">
        <Icon name="usage" />
        Usage
      </button>
      <div id="usage" class="usage" popover="auto">
        <table>
          <caption>Agent usage</caption>
          <thead>
            <tr>
              <td />
              <th scope="col">Notes</th>
              <th scope="col">Chat</th>
              <th scope="col">Combined</th>
            </tr>
          </thead>
          <tbody>
            {Object.entries(rows).map(([label, read]) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td>{read(usage.agentNotes)}</td>
                <td>{read(usage.reviewChat)}</td>
                <td>{read(usage.combined)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p>Tokens as the provider reports them, for this review alone. Cached notes use none.</p>
      </div>
    </>
  );
}
