/** @jsxImportSource preact */
import { Icon, oneLine } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { Prose } from "../../text.tsx";
import { store } from "../state/store.ts";
import { Time } from "./parts.tsx";

const verdictWords = { approved: "Approved", "changes-requested": "Changes requested" };

/** Confirms in the bar that the revision on the screen has a verdict. */
export function VerdictTag(): JSX.Element {
  const { verdict, isCurrent } = store.state?.verdict ?? {};
  return (
    <span class="comment-decided" aria-live="polite">
      {verdict && isCurrent && (
        <span class="comment-tag" data-tone={verdict === "approved" ? "done" : "warning"}>
          {verdictWords[verdict]}
        </span>
      )}
    </span>
  );
}

/** The latest verdict, and whether it is for the revision on the screen. */
export function LatestVerdict(): JSX.Element | null {
  const latest = store.state?.verdict;
  if (!latest) return null;
  const { verdict, author, time, comment, isCurrent } = latest;
  return (
    <div class="comment-verdict" data-verdict={isCurrent ? verdict : "earlier"}>
      <Icon name={!isCurrent ? "history" : verdict === "approved" ? "check" : "comment"} />
      <div class="comment-byline">
        <b>
          {isCurrent ? verdictWords[verdict] : `${verdictWords[verdict]} on an earlier revision`}
        </b>
        <span>
          by <bdi>{oneLine(author)}</bdi>
        </span>
        <Time time={time} />
      </div>
      {comment.trim() && <Prose text={comment} hasEmphasis />}
    </div>
  );
}
