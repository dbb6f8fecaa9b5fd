/** @jsxImportSource preact */
import { Icon, oneLine } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useStore } from "./comments/index.ts";
import { NoAccess } from "./connection.ts";

/** Something wrong that may be out of view, and the id of the place that tells more. */
export interface Alert {
  label: string;
  id: string;
}

/** What may be wrong with a page. */
export interface StatusProps {
  /** Why the latest fetch failed. */
  failure?: Error;
  /** Why the server cannot keep up with the plan or the code. */
  error?: string;
  isBroken?: boolean;
  alert?: Alert;
}

function headline({ failure, error, isBroken, alert }: StatusProps): [tone: string, words: string] {
  if (failure) return ["warning", failure instanceof NoAccess ? "No access." : "Reconnecting…"];
  if (error !== undefined) return ["error", "Out of date:"];
  if (isBroken) return ["error", "Broken save"];
  return [alert ? "neutral" : "good", "Live"];
}

/** Says whether the page is current. It is green only while nothing is wrong. */
export function Status(props: StatusProps): JSX.Element {
  const { failure, error, alert } = props;
  const { state } = useStore();
  // The command that waited for the verdict has stopped the server, which is no failure.
  if (state?.whyOver && !state.isDelivered) {
    return (
      <span class="live-status" role="status" data-tone="warning">
        <b>This review has ended.</b> {state.whyOver} Your comments are kept.
      </span>
    );
  }
  if (state?.isDelivered) {
    return (
      <span class="live-status" role="status" data-tone="good">
        <b>Verdict delivered.</b> You can close this page. To change your verdict, run{" "}
        <code>plandiff review</code> again without <code>--wait</code>.
      </span>
    );
  }
  const [tone, words] = headline(props);
  const cause = failure?.message ?? error;
  return (
    <span class="live-status" role="status" data-tone={tone}>
      <b>{words}</b>
      {cause && ` ${oneLine(cause.replace(/\s+/g, " "))}`}
      {alert && " "}
      {alert && (
        <a class="live-alert" href={`#${alert.id}`}>
          <Icon name="warning" />
          {alert.label}
        </a>
      )}
    </span>
  );
}
