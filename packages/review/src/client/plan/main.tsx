/** @jsxImportSource preact */
import { enhance } from "@plandiff/html/viewer";
import { render } from "preact";
import type { PlanState } from "../../plan/plan-state.ts";
import { connect, follow } from "../connection.ts";
import { holdDisclosures } from "./hold-disclosures.ts";
import { holdPlace } from "./hold-place.ts";
import { showMarks } from "./marks.tsx";
import { patchPlan } from "./patch-plan.ts";
import { StatusBar } from "./status-bar.tsx";

const bar = document.body.appendChild(document.createElement("div"));
const root = document.body.appendChild(document.createElement("div"));
bar.className = "live-top";

let state: PlanState | undefined;
let failure: Error | undefined;

function showBar(): void {
  render(<StatusBar state={state} failure={failure} />, bar);
  measureBar();
}

/** Captions stick, and links land, just below the bar. */
function measureBar(): void {
  document.documentElement.style.setProperty("--live-top", `${bar.offsetHeight}px`);
}

function show(next: PlanState): void {
  const { page, name, problems } = next;
  const shown = state?.page;
  const restorePlace = holdPlace(root, bar.offsetHeight);
  const restoreDisclosures = holdDisclosures(root);
  state = next;
  document.title = `${problems.length > 0 ? "Broken: " : ""}${page?.title || name}`;
  showBar();
  if (!page) return;
  if (page.html !== shown?.html) patchPlan(root, page.html);
  showMarks(root, page);
  enhance();
  restoreDisclosures();
  if (shown) restorePlace();
  // The browser looked for the address's target before there was a page.
  else document.getElementById(targetId())?.scrollIntoView();
}

function targetId(): string {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return "";
  }
}

new ResizeObserver(measureBar).observe(bar);
connect([follow("update", "state", show)], (now) => {
  if (now?.message === failure?.message) return;
  failure = now;
  showBar();
});
