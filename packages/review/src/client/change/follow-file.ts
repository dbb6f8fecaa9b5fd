import {
  announce,
  type FrameFile,
  goToFile,
  goToPlace,
  holdPlace,
  oneLine,
  placeOf,
} from "@plandiff/html/viewer";
import type { ChangeState } from "../../protocol.ts";
import { frame } from "../page-frame.ts";
import { successorOf } from "./renames.ts";

type Files = ChangeState["files"];

/**
 * Holds the reader's place across an update. It follows the file being read through a rename, and
 * goes on to the next if that file leaves the change.
 */
export function holdPlaceInChange(before: Files, after: Files): () => void {
  const { current, files, beingRead } = frame;
  if (!current || after.some(({ anchor }) => anchor === current.id)) return holdPlace(frame);
  const place = placeOf(frame);
  const isAtTop = scrollY === 0;
  const now = ({ id, path }: FrameFile): FrameFile | undefined => {
    const anchor = successorOf(path, before, after)?.anchor;
    return (
      frame.files.find((file) => file.id === id) ?? frame.files.find((file) => file.id === anchor)
    );
  };

  return () => {
    const renamed = now(current);
    if (renamed) {
      if (beingRead) frame.keepOpen(renamed);
      const names = { id: renamed.id, file: renamed.path };
      const moved = place.map((mark) =>
        mark.file === current.path ? { ...mark, ...names } : mark,
      );
      goToPlace(frame, moved, renamed);
      return;
    }
    const next = files.slice(files.indexOf(current)).map(now).find(Boolean) ?? frame.files.at(-1);
    const element = next && frame.elementOf(next);
    if (isAtTop || !element) return;
    goToFile(frame, next);
    announce(element, `${oneLine(current.path)} is no longer in the change.`);
  };
}
