/** @jsxImportSource preact */
import { plural } from "@plandiff/core";
import { type ComponentChildren, render } from "preact";
import type { FigureReport, PlanPage } from "../../plan/plan-state.ts";
import type { Alert } from "../status.tsx";
import { ProblemList, Worded } from "./problem-list.tsx";

const labels = { pending: "Pending", applied: "Applied", conflict: "Conflict", skipped: "Skipped" };

/** Adds each figure's state and problems to the plan, and the totals to its header. */
export function showMarks(root: HTMLElement, { figures, warnings }: PlanPage): void {
  // A heading may have any id, so figures are not looked up in the document.
  const elements = new Map(
    [...root.querySelectorAll(".plandiff, .pd-entry")].map((each) => [each.id, each]),
  );
  for (const { id, standing, problems } of figures) {
    const figure = elements.get(id);
    const heading = figure?.querySelector(".pd-heading");
    if (!figure || !heading) continue;
    const badge = mount(heading, "span", "live-standing", null);
    const findings = mount(figure, "div", "live-findings", figure.children[1] ?? null);
    render(standing && <Badge standing={standing} />, badge);
    render(<ProblemList problems={problems} />, findings);
  }
  const header = root.querySelector(".plan-header");
  if (!header) return;
  render(
    <>
      <Totals figures={figures} />
      <ProblemList problems={warnings} />
    </>,
    mount(header, "div", "live-overview", null),
  );
}

/** Counts the figures in conflict, and leads to the first. */
export function conflictAlert({ figures }: PlanPage): Alert | undefined {
  const conflicts = figures.filter(({ standing }) => standing?.state === "conflict");
  return conflicts[0] && { id: conflicts[0].id, label: plural(conflicts.length, "conflict") };
}

function mount(parent: Element, tag: string, className: string, before: Node | null): Element {
  return (
    parent.querySelector(`:scope > .${className}`) ??
    parent.insertBefore(Object.assign(document.createElement(tag), { className }), before)
  );
}

function Badge({ standing }: Required<Pick<FigureReport, "standing">>): ComponentChildren {
  const { type, state } = standing;
  return (
    <>
      <span class="live-badge" data-state={state}>
        {type === "snippet" && state === "applied" ? "Matches" : labels[state]}
      </span>
      {standing.reason && (
        <span>
          {" since "}
          <Worded text={standing.reason} />
        </span>
      )}
    </>
  );
}

/** Each total leads to the first figure in that state. A snippet or an entry counts only as a conflict. */
function Totals({ figures }: { figures: FigureReport[] }): ComponentChildren {
  const totals = Object.keys(labels).flatMap((state) => {
    const own = figures.filter(
      ({ standing }) =>
        standing?.state === state && (standing.type === "diff" || state === "conflict"),
    );
    const noun = state === "conflict" && own.length > 1 ? "conflicts" : state;
    return own[0] ? { state, id: own[0].id, text: `${own.length} ${noun}` } : [];
  });
  if (totals.length === 0) return null;
  return (
    <ul class="live-totals" aria-label="Compared with the code">
      {totals.map(({ state, id, text }) => (
        <li key={state}>
          <a class="live-badge" data-state={state} href={`#${id}`}>
            {text}
          </a>
        </li>
      ))}
    </ul>
  );
}
