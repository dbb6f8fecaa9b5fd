/** @jsxImportSource preact */
import { plural } from "@plandiff/core";
import type { JSX } from "preact";
import type { ShownProblem } from "../../plan/plan-state.ts";
import { ProblemList } from "./problem-list.tsx";

/** In a small window the list starts closed, since it would leave no room for the plan. */
const hasRoom = matchMedia("(width >= 40rem) and (height >= 36rem)").matches;

/** What is wrong with the last save, above the last good page. */
export function BrokenSave({ problems }: { problems: ShownProblem[] }): JSX.Element {
  return (
    <section class="live-broken" aria-label="Problems">
      <details open={hasRoom}>
        <summary>
          <b>{`${plural(problems.length, "problem")} in the last save.`}</b> Below is the last good
          version.
        </summary>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
        <div class="live-scroller" tabIndex={0}>
          <ProblemList problems={problems} />
        </div>
      </details>
    </section>
  );
}

/** Stands in for a plan that has had no good save yet. */
export function NeverGood({ problems }: { problems: ShownProblem[] }): JSX.Element {
  return (
    <main class="live-unrendered">
      <h1>{`${plural(problems.length, "problem")} in this plan`}</h1>
      <p>The plan appears here once a save has no errors.</p>
      <ProblemList problems={problems} />
    </main>
  );
}
