/** @jsxImportSource preact */
import type { ComponentChildren } from "preact";
import type { PlanState } from "../../plan/plan-state.ts";
import { NoAccess } from "../connection.ts";
import { ProblemList } from "./problem-list.tsx";

interface StatusProps {
  /** Absent until the server first answers. */
  state?: PlanState;
  /** Why the latest fetch failed. */
  failure?: Error;
}

/** Which plan this is, whether the page is keeping up with it, and what is wrong with its last save. */
export function StatusBar({ state, failure }: StatusProps): ComponentChildren {
  const cause = failure?.message ?? state?.trouble;
  const count = state?.problems.length ?? 0;
  const status = cause ? "reconnecting" : count > 0 ? "broken" : "live";
  const problems = `${count} ${count === 1 ? "problem" : "problems"}`;
  const words = { reconnecting: "Reconnecting…", broken: "Broken save", live: "Live" };
  return (
    <>
      <section class="live-bar" aria-label="Review status">
        <b>plandiff</b>
        <bdi class="live-name">{state?.name}</bdi>
        <span class="live-status" role="status" data-status={status}>
          <b>{failure instanceof NoAccess ? "No access." : words[status]}</b> {cause}
        </span>
      </section>
      {state && count > 0 && state.page && (
        <section class="live-broken" aria-label="Problems">
          <details open>
            <summary>
              <b>{`${problems} in the last save.`}</b> Below is the last good version.
            </summary>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
            <div class="live-scroller" tabIndex={0}>
              <ProblemList problems={state.problems} />
            </div>
          </details>
        </section>
      )}
      {state && !state.page && (
        <main class="live-unrendered">
          <h1>{`${problems} in this plan`}</h1>
          <p>The plan appears here once a save has no errors.</p>
          <ProblemList problems={state.problems} />
        </main>
      )}
    </>
  );
}
