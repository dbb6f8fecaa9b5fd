import { quote, type Tree } from "@plandiff/core";
import { type FileVersion, type Traits, traitsOf } from "../files/file-version.ts";
import { emptyFile } from "../files/text-file.ts";
import type { Step } from "../match/trace.ts";
import { allSteps, areEqual, presentTexts, type Run } from "./find-landed.ts";
import { followLines, type Meeting } from "./follow-lines.ts";
import { type LocatedFile, locateFiles } from "./locate-files.ts";
import { changedTraits, isSameTrait, versionWith, type Weave } from "./weave.ts";

/**
 * What has become of a diff since the plan was placed. It is `pending` while the lines that it
 * removes are untouched, `landed` once the code has made it, and `overwritten` if those lines
 * became something else.
 */
export interface Progress {
  state: "pending" | "landed" | "overwritten";
  /** The code has made a part of it. */
  isBegun: boolean;
  /** Each place where its change is still to be made. */
  open: Meeting[];
  /** For an overwritten diff, what became of its file, as the end of "a file that …". */
  reason?: string;
}

/** A file of a plan, followed into another tree. */
export interface Followed {
  /** The weave as it was. */
  former: Weave;
  /** The file as that tree has it. */
  code: FileVersion;
  /** The plan's lines among the code's. With the landed diffs, it gives `code`. */
  weave: Weave;
  progress: Map<Step, Progress>;
}

/** How to follow a plan. */
export interface FollowOptions {
  /** The diffs that the code is known to have made. They stay landed. */
  known?: ReadonlySet<Step>;
  /** The state of a diff that leaves no trace, such as a file that is added and deleted again. */
  prefer?: "pending" | "landed";
  /** The new path of each file that was renamed on the way. It is only called if a file is gone. */
  renames?(): Promise<ReadonlyMap<string, string>>;
}

/** Follows the lines of a plan's files into another tree. Nothing is searched for by its text. */
export async function follow(
  weaves: readonly Weave[],
  tree: Tree,
  options: FollowOptions = {},
): Promise<Followed[]> {
  const located = await locateFiles(weaves, tree, options);
  return weaves.map((weave) => followFile(weave, located.get(weave) as LocatedFile, options));
}

/** The diffs of a followed file that are in some state, in order. */
export function stepsIn({ progress }: Followed, wanted: Progress["state"]): Step[] {
  return [...progress].flatMap(([step, { state }]) => (state === wanted ? step : []));
}

/** What some part of a file says of a diff: that it is made, that it is not, or why it cannot be. */
type Evidence = [step: Step, finding: boolean | string];

function followFile(
  former: Weave,
  { code, obstacle }: LocatedFile,
  options: FollowOptions,
): Followed {
  const known = new Set(former.steps.filter((step) => options.known?.has(step)));
  const steps = former.steps.filter((step) => step.effect && !known.has(step));
  const { meetings, weaveWith } = followLines(former, known, code.file);
  const from = versionWith(former, known);

  const evidence = new Map(steps.map((step) => [step, [] as Evidence[1][]]));
  const open = new Map(steps.map((step) => [step, [] as Meeting[]]));
  const fileEvidence = judgeFile(steps, from, versionWith(former), code, meetings);
  for (const [step, finding] of fileEvidence) evidence.get(step)?.push(finding);
  for (const meeting of meetings.filter(({ run }) => !run.isNeutral)) {
    for (const step of meeting.run.steps) {
      const isMade = meeting.run.made.has(step);
      // Lines that were only to go need no place.
      const isGone = isMade && presentTexts(meeting.run, meeting.run.made).length === 0;
      const isLost = meeting.kind === "overwritten" && !isGone;
      evidence.get(step)?.push(isLost ? "has been changed at the same lines" : isMade);
      if (!isMade || isLost) open.get(step)?.push(meeting);
    }
  }
  // Where diffs undo each other, the code has made all of them or none.
  const undone = meetings.flatMap(({ run }) => (cancelsOut(run) ? run.steps : []));
  const elsewhere = undone.flatMap((step) => evidence.get(step) ?? []);
  const areMade = elsewhere.every((each) => each === true);
  if (elsewhere.length > 0) for (const step of undone) evidence.get(step)?.push(areMade);

  const progress = new Map<Step, Progress>();
  for (const step of former.steps.filter(({ effect }) => effect)) {
    const findings = evidence.get(step) ?? [true];
    const isLanded =
      findings.length > 0 ? findings.every((each) => each === true) : options.prefer === "landed";
    const reason = known.has(step)
      ? undefined
      : (obstacle ?? findings.find((each) => typeof each === "string"));
    const state = reason ? "overwritten" : isLanded ? "landed" : "pending";
    progress.set(step, {
      state,
      isBegun: findings.includes(true),
      open: open.get(step) ?? [],
      reason,
    });
  }
  const landed = new Set(former.steps.filter((step) => progress.get(step)?.state === "landed"));
  const start = withoutTraitsOf([...landed], code, former.start);
  return {
    former,
    code,
    progress,
    weave: { start, lines: weaveWith(landed), steps: former.steps },
  };
}

/** Whether a run shows neither state only because of another diff, or of another run. */
function cancelsOut(run: Run): boolean {
  const isIdle = areEqual(presentTexts(run, run.made), presentTexts(run, allSteps(run)));
  return !!run.isNeutral && (run.steps.length > 1 || !isIdle);
}

/** What a file's existence, path, mode and ends say of its diffs. */
function judgeFile(
  steps: readonly Step[],
  from: FileVersion,
  planned: FileVersion,
  code: FileVersion,
  meetings: readonly Meeting[],
): Evidence[] {
  const all = (reason: string): Evidence[] => steps.map((step) => [step, reason]);
  if (from.file && planned.file && !code.file && !steps.some(({ effect }) => !effect?.new.exists)) {
    return all("has been deleted");
  }
  const isFilled = meetings.length === 0 && !!code.file?.lines.length;
  const isChanged = isFilled || meetings.some(({ kind }) => kind !== "clear");
  if (from.file && !planned.file && code.file && isChanged) {
    return all("has been changed, while the plan deletes it");
  }
  if (
    !from.file &&
    code.file &&
    meetings.some(({ run }) => !run.steps.some((step) => run.made.has(step)))
  ) {
    return all("has been added with other lines");
  }

  const [was, actual] = [traitsOf(from), traitsOf(code)];
  const changes = steps.map((step) => ({ step, traits: changedTraits(step, "new") }));
  const names: (keyof Traits)[] = ["exists", "path"];
  if (code.file) names.push("hasBom", "openEnd", ...(actual.mode ? ["mode" as const] : []));
  const evidence = names.flatMap((name): Evidence[] => {
    const own = changes.filter(({ traits }) => name in traits);
    const last = own.findLastIndex(({ traits }) => isSameTrait(traits[name], actual[name]));
    // A new file had no mode or ending before.
    const hadIt = !!from.file || name === "exists" || name === "path";
    const isAsBefore = hadIt && isSameTrait(was[name], actual[name]);
    if (isAsBefore && last === own.length - 1) return [];
    const lost =
      name === "path"
        ? `has been renamed to ${quote(code.path)}`
        : "has another mode or ending now";
    return own.map(({ step }, index) => [
      step,
      isAsBefore ? false : last < 0 ? lost : index <= last,
    ]);
  });
  const isMovedAway = code.file && !planned.file && code.path !== from.path;
  return isMovedAway ? all(`has been renamed to ${quote(code.path)}`) : evidence;
}

/** A file with the traits that it would have without some diffs. Its lines are in the weave. */
function withoutTraitsOf(
  steps: readonly Step[],
  code: FileVersion,
  former: FileVersion,
): FileVersion {
  const traits = traitsOf(code);
  for (const step of steps.toReversed()) Object.assign(traits, changedTraits(step, "old"));
  const { path, exists, ...rest } = traits;
  return exists
    ? { path, file: { ...(code.file ?? former.file ?? emptyFile()), ...rest } }
    : { path };
}
