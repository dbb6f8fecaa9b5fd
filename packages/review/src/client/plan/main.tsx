/** @jsxImportSource preact */
import { enhance, holdPlace, readOutline, startNavigation } from "@plandiff/html/viewer";
import { render } from "preact";
import type { PlanPage, PlanState } from "../../plan/plan-state.ts";
import { followRenames, showComments } from "../comments/index.ts";
import { startServedComments } from "../comments/server.ts";
import { connect, follow } from "../connection.ts";
import { diffs, frame } from "../page-frame.ts";
import { Shell } from "../shell.tsx";
import { BrokenSave, NeverGood } from "./broken-save.tsx";
import { commentTargets, renamedPath } from "./comment-targets.ts";
import { holdDisclosures } from "./hold-disclosures.ts";
import { openLinksBeside } from "./links.ts";
import { conflictAlert, showMarks } from "./marks.tsx";
import { partsOf, patchPlan } from "./patch-plan.ts";

const shell = document.body.appendChild(document.createElement("div"));
const root = document.body.appendChild(document.createElement("div"));
shell.className = "live-shell";
openLinksBeside(root);

let state: PlanState | undefined;
let failure: Error | undefined;

function showShell(): void {
  const problems = state?.problems ?? [];
  const isBroken = problems.length > 0;
  render(
    <>
      <Shell
        name={state?.name}
        repository={state?.repository}
        alert={state?.page && conflictAlert(state.page)}
        failure={failure}
        error={state?.trouble}
        isBroken={isBroken}
        banner={isBroken && state?.page && <BrokenSave problems={problems} />}
      />
      {state && !state.page && <NeverGood problems={problems} />}
    </>,
    shell,
  );
}

function show(next: PlanState): void {
  const { page, name, problems, revision } = next;
  const shown = state?.page;
  const restorePlace = holdPlace(frame);
  const restoreDisclosures = holdDisclosures(root);
  state = next;
  document.title = `${problems.length > 0 ? "Broken: " : ""}${page?.title || name}`;
  showShell();
  if (!page) {
    showComments({ revision, diffs: [], header: shell.querySelector("main"), prose: [] });
    return;
  }
  const before = commentTargets(root).diffs;
  if (page.html !== shown?.html) patchPlan(root, page.html);
  showMarks(root, page);
  showDiffs(page);
  enhance();
  restoreDisclosures();
  const targets = commentTargets(root);
  // A broken save shows nothing new, and cannot be approved.
  showComments({ revision, ...targets }, shown && problems.length > 0 ? undefined : partsOf(root));
  followRenames((path) => renamedPath(path, before, targets.diffs));
  if (shown) restorePlace();
  else startNavigation(frame);
}

function showDiffs({ figures }: PlanPage): void {
  const reports = new Map(figures.map((figure) => [figure.id, figure]));
  const { sections, files } = readOutline();
  for (const file of files) {
    if (reports.get(file.id)?.standing?.state !== "conflict") continue;
    file.flag = { icon: "warning", label: "in conflict" };
  }
  frame.show({ sections, files });
  diffs.show(
    files.flatMap((file) => {
      const slot = frame.elementOf(file);
      const diff = reports.get(file.id)?.diff;
      if (!slot || !diff) return [];
      slot.toggleAttribute("data-unloaded", diff.isDeferred && !slot.querySelector("td.c"));
      const gaps = diff.isDeferred ? undefined : diff.gaps;
      return { file, slot, route: file.id, key: diff.key, gaps };
    }),
  );
}

diffs.subscribe(() => state?.page && showMarks(root, state.page));
connect([follow("update", "state", show), startServedComments()], (now) => {
  if (now?.message === failure?.message) return;
  failure = now;
  showShell();
});
