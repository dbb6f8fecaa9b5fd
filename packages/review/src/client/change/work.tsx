/** @jsxImportSource preact */
import { plural } from "@plandiff/core";
import { Counts, formatCount, Icon, oneLine } from "@plandiff/html/viewer";
import type { ComponentChildren, JSX } from "preact";
import type { FileEntry, WorkGroup, WorkState } from "../../protocol.ts";
import { useStore } from "../comments/index.ts";
import { Prose } from "../text.tsx";
import { Passage } from "./passage.tsx";

/** The headings, in the page's order. */
export const headings: Record<WorkGroup, string> = {
  differs: "Differs from the plan",
  unplanned: "Not in the plan",
  undone: "Not done",
  listed: "Listed in the plan",
  planned: "As planned",
};

export const groups = Object.keys(headings) as WorkGroup[];

interface Props {
  work: WorkState;
  files: FileEntry[];
}

/** Whether a reviewer has read the plan's diffs, so that they can be folded. */
export function isRead({ standing, requesters }: WorkState): boolean {
  return standing !== "unapproved" && requesters.length === 0;
}

function names(authors: readonly string[]): string {
  return oneLine(new Intl.ListFormat("en-GB").format(authors));
}

function leadOf(group: WorkGroup, work: WorkState): string {
  let planned = "Nobody has approved these diffs, so they still need a reader.";
  if (work.standing === "approved")
    planned = `Approved by ${names(work.approvers)}, so these diffs are folded.`;
  if (work.standing === "merged")
    planned = "These diffs were merged with the plan, so they are folded. No verdict is on record.";
  if (work.requesters.length > 0)
    planned = `${names(work.requesters)} requested changes to the plan, so these diffs still need a reader.`;
  return {
    differs: "Each diff goes from the file as planned to the file as it is.",
    unplanned: "The plan neither shows nor lists these files.",
    undone: "The plan has these changes, and the work does not.",
    listed: "The plan lists these files, but did not show these lines.",
    planned,
  }[group];
}

function countOf(group: WorkGroup, { work, files }: Props): number {
  const own = files.filter((file) => file.group === group);
  const promises = group === "undone" ? work.unfulfilled : [];
  return new Set([...own, ...promises].map(({ path }) => path)).size;
}

function totals(files: readonly FileEntry[]): { added: number; removed: number } {
  return {
    added: files.reduce((sum, { added }) => sum + added, 0),
    removed: files.reduce((sum, { removed }) => sum + removed, 0),
  };
}

function headline(props: Props, isApproved: boolean): string {
  const { work, files } = props;
  const done = files.filter(({ group }) => group !== "undone");
  const unread = done.filter(({ group }) => group !== "planned" || !isRead(work));
  if (done.length === 0) return "The work has not begun.";
  if (unread.length === 0) {
    const isWhole = countOf("undone", props) === 0 && !work.isFlawed;
    return isWhole ? "The work is exactly the plan." : "What has been done is as planned.";
  }
  if (isApproved) return "The work is approved.";
  const { added, removed } = totals(unread);
  const lines = added + removed;
  const where = plural(new Set(unread.map(({ path }) => path)).size, "file");
  if (lines === 0) return `Left to read: ${where}.`;
  return `Left to read: ${formatCount(lines)} ${lines === 1 ? "line" : "lines"} in ${where}.`;
}

function basisOf(work: WorkState): string {
  const { standing, approvers, requesters, isAmended, isRepaired, hasBaseMoved, base } = work;
  return [
    {
      approved: `The work is compared with the plan as ${names(approvers)} approved it.`,
      merged: "The plan has no verdict, so the work is compared with its text on the base.",
      unapproved: "Nobody has approved the plan, so the work is compared with its present text.",
    }[standing],
    isAmended && "Its diffs or its list have changed since.",
    requesters.length > 0 && `${names(requesters)} requested changes to it.`,
    isRepaired && "It is read as `verify --fix` would leave it, and its file is unchanged.",
    hasBaseMoved && `\`${base}\` has moved on, so the work starts at their merge base.`,
    work.isFlawed &&
      "It has errors, so parts of it may be missing here. `plandiff verify` names them.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Says how much is left to read and what the work was compared with, and leads to each heading. */
export function WorkSummary(props: Props): JSX.Element {
  const { state, revision } = useStore();
  const isApproved = state?.revision === revision && state.isApproved === true;
  return (
    <div class="card work-summary">
      <b>{headline(props, isApproved)}</b>
      <Prose text={basisOf(props.work)} />
      <ul>
        {groups.map((group) => {
          const count = countOf(group, props);
          return (
            count > 0 && (
              <li key={group} data-group={group}>
                <a href={`#${group}`}>
                  {headings[group]} <b>{formatCount(count)}</b>
                </a>
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}

const letters = {
  A: { icon: "added", words: "was not added" },
  M: { icon: "modified", words: "was not modified" },
  D: { icon: "deleted", words: "was not deleted" },
} as const;

/** One heading with its files, or nothing if it has none. */
export function WorkSection(
  props: Props & { group: WorkGroup; children: ComponentChildren },
): JSX.Element | null {
  const { work, files, group, children } = props;
  const count = countOf(group, props);
  if (count === 0) return null;
  const size = totals(files.filter((file) => file.group === group));
  return (
    <section class="work-group" id={group} data-group={group}>
      <div class="work-heading">
        <h2>{headings[group]}</h2>
        <span>
          {plural(count, "file")} {size.added + size.removed > 0 && <Counts {...size} />}
        </span>
        <p>{leadOf(group, work)}</p>
      </div>
      {group === "undone" && work.unfulfilled.length > 0 && (
        <ul class="card work-promises">
          {work.unfulfilled.map(({ letter, path, note, passage }) => (
            <li key={letter + path}>
              <p>
                <Icon name={letters[letter].icon} />
                <span>
                  <code>{oneLine(path)}</code> {letters[letter].words}.
                </span>
              </p>
              {note && <Prose text={note} />}
              <Passage passage={work.passages[passage ?? -1]} />
            </li>
          ))}
        </ul>
      )}
      {children}
    </section>
  );
}
