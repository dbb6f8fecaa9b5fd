/** @jsxImportSource preact */
import { Icon, oneLine } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import type { VerdictSummary } from "../../../comments/protocol.ts";
import { Prose } from "../../text.tsx";
import { store } from "../state/store.ts";
import { Time } from "./parts.tsx";

const verdictWords = { approved: "Approved", "changes-requested": "Changes requested" };

/** Says in the bar how the revision on the screen stands, and by whom if that is someone else. */
export function VerdictTag(): JSX.Element {
  const { verdict, verdicts = [], author } = store.state ?? {};
  const isDecided = verdicts.some(({ isCurrent, dismissedBy }) => isCurrent && !dismissedBy);
  return (
    <span class="comment-decided" aria-live="polite">
      {verdict && isDecided && (
        <span class="comment-tag" data-tone={verdict.verdict === "approved" ? "done" : "warning"}>
          {verdictWords[verdict.verdict]}
          {verdict.author !== author && (
            <>
              {" by "}
              <bdi>{oneLine(verdict.author)}</bdi>
            </>
          )}
        </span>
      )}
    </span>
  );
}

/** Each reviewer's latest verdict. */
export function StandingVerdicts(): JSX.Element {
  return (
    <>
      {store.state?.verdicts.map((verdict) => (
        <VerdictCard key={verdict.id} {...verdict} />
      ))}
    </>
  );
}

/** A verdict, and whether it is for the revision on the screen. */
export function VerdictCard(summary: VerdictSummary): JSX.Element {
  const { verdict, author, time, comment, isCurrent, isSameText, dismissedBy } = summary;
  const isLive = isCurrent && dismissedBy === undefined;
  return (
    <div class="comment-verdict" data-verdict={isLive ? verdict : "earlier"}>
      <Icon name={!isLive ? "history" : verdict === "approved" ? "check" : "comment"} />
      <div class="comment-byline">
        <b>
          {isCurrent ? verdictWords[verdict] : `${verdictWords[verdict]} on an earlier revision`}
        </b>
        <span>
          by <bdi>{oneLine(author)}</bdi>
          {isCurrent && !isSameText && ", on an earlier text with the same changes"}
          {dismissedBy !== undefined && (
            <>
              , dismissed by <bdi>{oneLine(dismissedBy)}</bdi>
            </>
          )}
        </span>
        <Time time={time} />
      </div>
      {comment.trim() && <Prose text={comment} hasEmphasis />}
    </div>
  );
}
