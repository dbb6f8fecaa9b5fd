/** @jsxImportSource preact */
import { isBlocking } from "@plandiff/comments/viewer";
import { Icon, oneLine } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import type { VerdictSummary } from "../../../comments/protocol.ts";
import { Markdown } from "../../markdown.tsx";
import { store } from "../state/store.ts";
import { Time } from "./parts.tsx";

const verdictWords = { approved: "Approved", "changes-requested": "Changes requested" };

/** Says in the bar each verdict that counts for the revision on the screen, and whose it is. */
export function VerdictTags(): JSX.Element {
  const { verdicts = [], author: reader } = store.state ?? {};
  // An old request is only worth the room once it keeps a later verdict from deciding.
  const isDecided = verdicts.some(({ isCurrent, dismissedBy }) => isCurrent && !dismissedBy);
  const counting = verdicts.filter((each) =>
    each.verdict === "approved"
      ? each.isCurrent
      : isDecided && isBlocking(each.verdict, each.dismissedBy),
  );
  return (
    <span class="comment-decided" aria-live="polite">
      {counting.map(({ id, verdict, author }) => (
        <span key={id} class="comment-tag" data-tone={verdict === "approved" ? "done" : "warning"}>
          {verdictWords[verdict]}
          {(author !== reader || counting.length > 1) && (
            <>
              {" by "}
              <bdi>{oneLine(author)}</bdi>
            </>
          )}
        </span>
      ))}
    </span>
  );
}

/** The other reviewers' requests for changes that an approval would leave standing. */
export function othersRequests(): VerdictSummary[] {
  const { verdicts = [], author } = store.state ?? {};
  return verdicts.filter(
    (each) => each.author !== author && isBlocking(each.verdict, each.dismissedBy),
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
      {comment.trim() && <Markdown text={comment} />}
    </div>
  );
}
