import {
  appliedSteps,
  bytesOf,
  type FileVersion,
  type Followed,
  isSameFile,
  pathsOf,
  type Step,
  stepsIn,
  type Transition,
  toTextFile,
  transitionsOf,
  versionWith,
} from "@plandiff/verify";

/** Merges two versions of a file as git does, unless they conflict. */
export type Merge = (base: Buffer, ours: Buffer, theirs: Buffer) => Promise<Buffer | undefined>;

/**
 * Among repeated lines, a change has more than one place to which it can be followed. If git merges
 * a file and picks another, this gives what each diff must do to end at git's result.
 */
export async function mergeIfGitDiffers(
  followed: Followed,
  merge: Merge,
): Promise<[Step, Transition][] | undefined> {
  const { former, code, weave } = followed;
  const applied = appliedSteps(former);
  const [base, planned, own] = [
    versionWith(former, applied),
    versionWith(former),
    versionWith(weave),
  ];
  const mergeWith = async ({ file }: FileVersion): Promise<FileVersion | undefined> => {
    const bytes =
      base.file &&
      code.file &&
      file &&
      (await merge(bytesOf(base.file), bytesOf(code.file), bytesOf(file)));
    return bytes && { path: own.path, file: toTextFile(bytes, own.file?.mode) };
  };
  const isPlainEdit = pathsOf(former).length === 1 && planned.file?.mode === base.file?.mode;
  if (!isPlainEdit || isSameFile(base.file, code.file)) return undefined;
  const merged = await mergeWith(planned);
  if (
    !merged ||
    (stepsIn(followed, "overwritten").length === 0 && isSameFile(merged.file, own.file))
  )
    return undefined;

  const transitions: [Step, Transition][] = [];
  let old = code;
  for (const [step, { new: version }] of [...transitionsOf(former)].slice(applied.length)) {
    const next = (await mergeWith(version)) ?? old;
    transitions.push([step, { old, new: next }]);
    old = next;
  }
  return transitions;
}
