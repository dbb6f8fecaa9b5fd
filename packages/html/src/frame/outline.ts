import type { Bulk, SnapshotFile } from "@plandiff/core";
import type { IconName } from "./icon.tsx";

/** What the lines of a diff say about it. */
export interface DiffTraits {
  /** Changes when its lines do, which ends its Viewed mark. */
  fingerprint: string;
  bulk?: Bulk;
}

/** A diff on the page, or an entry of a list. */
export interface FrameFile
  extends DiffTraits,
    Pick<SnapshotFile, "path" | "oldPath" | "status" | "added" | "removed" | "binary"> {
  /** The id of its figure, or of an element around it. Links to its lines start as this does. */
  id: string;
  /** Which of the page's diffs of this path it is, from 1. An entry has 0. */
  part: number;
  annotations: number;
  /** Set for an entry, which has no lines to fold or to view. An allowed change may never come. */
  entry?: "promised" | "allowed";
  /** The heading that it stands under, on a page that sorts its diffs. */
  group?: string;
  /** It has been read before, in a plan. */
  isRead?: boolean;
  /** One more thing that its row in the sidebar says. */
  flag?: { icon: IconName; label: string };
}

/** A heading on the page. */
export interface Section {
  id: string;
  label: string;
  level: number;
}

/** What a page holds, in the page's order. */
export interface Outline {
  sections: Section[];
  files: FrameFile[];
}

/** Whether a diff is folded until the reader opens it. */
export function startsFolded({ bulk, annotations, isRead = false }: FrameFile): boolean {
  return isRead || (bulk !== undefined && annotations === 0);
}
