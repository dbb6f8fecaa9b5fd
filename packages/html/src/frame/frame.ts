import { lasting, topOf } from "@plandiff/react/viewer";
import { showFileState } from "./file-controls.ts";
import { filterFiles } from "./file-tree.ts";
import { prepareToSkip } from "./large-page.ts";
import { type FrameFile, type Outline, type Section, startsFolded } from "./outline.ts";
import { perTab, StoredMap } from "./storage.ts";
import { Watched } from "./watched.ts";

/** How far below the top edge something may start and still count as being at the top. */
export const nearTopPx = 40;
const viewedKey = "plandiff:viewed";

/** Where the part of the window that no bar covers begins. */
export function topEdge(): number {
  return Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
}

/** The diffs and sections of a page, what the reader has done with them, and where the reader is. */
export class Frame extends Watched implements Outline {
  sections: Section[] = [];
  files: FrameFile[] = [];
  filter = "";
  /** The files that match the filter. */
  listed: FrameFile[] = [];
  current?: FrameFile;
  currentSection?: Section;
  /** A live page sets this, to fetch a diff that it does not have yet. */
  load: (file: FrameFile) => Promise<void> = async () => {};

  readonly #viewed = new StoredMap<1>(lasting, viewedKey);
  readonly #folded = new StoredMap<boolean>(perTab, "plandiff:folded");
  /** The file that the reader chose. It may be too near the end of the page to reach the top. */
  #chosen?: { id: string; top: number };

  constructor() {
    super();
    addEventListener("scroll", () => this.#track(), { passive: true });
    addEventListener("storage", ({ key }) => {
      if (key !== null && key !== viewedKey) return;
      this.#viewed.reload();
      this.show(this);
    });
  }

  /** Takes charge of the diffs that are now on the page. */
  show({ sections, files }: Outline): void {
    const read = this.beingRead;
    const edited = read && files.find((file) => foldKey(file) === foldKey(read));
    if (edited) this.keepOpen(edited);
    this.sections = sections;
    this.files = files;
    prepareToSkip(document.querySelectorAll(".plandiff"));
    for (const file of files) this.refresh(file);
    this.#track();
    this.setFilter(this.filter);
  }

  /** Shows a diff's state again, after its markup has been replaced. */
  refresh(file: FrameFile): void {
    const element = this.elementOf(file);
    const state = { isFolded: this.isFolded(file), isViewed: this.isViewed(file) };
    if (element) showFileState(element, file, state);
  }

  elementOf({ id }: { id: string }): HTMLElement | null {
    return document.getElementById(id);
  }

  /** The diff that a node is part of. */
  fileAround(node: Node): FrameFile | undefined {
    return this.files.find((file) => this.elementOf(file)?.contains(node));
  }

  setFilter(filter: string): void {
    this.filter = filter;
    this.listed = filterFiles(this.files, filter);
    this.notify();
  }

  isViewed(file: FrameFile): boolean {
    return this.#viewed.get(file.fingerprint) !== undefined;
  }

  /** A viewed diff folds, and opens again once its lines change. */
  setViewed(file: FrameFile, isViewed: boolean): void {
    this.#viewed.set(file.fingerprint, isViewed ? 1 : undefined);
    this.setFolded(file, undefined);
  }

  isFolded(file: FrameFile): boolean {
    return this.#folded.get(foldKey(file)) ?? (this.isViewed(file) || startsFolded(file));
  }

  /** `undefined` forgets the reader's choice. */
  setFolded(file: FrameFile, isFolded: boolean | undefined): void {
    const element = this.elementOf(file);
    const startsAbove = element && topOf(element) < topEdge();
    this.#folded.set(foldKey(file), isFolded);
    this.refresh(file);
    // Its caption was stuck to the top of the window, and would otherwise leave with its lines.
    if (startsAbove && this.isFolded(file)) element.scrollIntoView();
    if (this.current === file) this.choose(file);
    this.notify();
  }

  /** Makes a file the current one, until the reader scrolls away from where the page is now. */
  choose(file: FrameFile | undefined): void {
    const element = file && this.elementOf(file);
    this.#chosen = element ? { id: element.id, top: topOf(element) } : undefined;
    this.#track();
  }

  /** The current file, if it is unfolded and has come into the window. */
  get beingRead(): FrameFile | undefined {
    const { current } = this;
    const element = current && this.elementOf(current);
    return element && !this.isFolded(current) && topOf(element) < innerHeight ? current : undefined;
  }

  /** Whether the current file is one that the reader chose. */
  get hasChosen(): boolean {
    return this.#chosen !== undefined;
  }

  /** Unfolds a diff for a reader who is in it, though it has grown large or has a new name. */
  keepOpen(file: FrameFile): void {
    if (startsFolded(file) && !this.isViewed(file)) this.#folded.set(foldKey(file), false);
    this.refresh(file);
  }

  #track(): void {
    const chosen = this.#chosen && this.elementOf(this.#chosen);
    if (!chosen || Math.abs(topOf(chosen) - (this.#chosen?.top ?? 0)) > nearTopPx) {
      this.#chosen = undefined;
    }
    const edge = topEdge();
    const line = edge + nearTopPx;
    const boxOf = (item: { id: string }): DOMRect | undefined => {
      const element = this.elementOf(item);
      return element?.checkVisibility() ? element.getBoundingClientRect() : undefined;
    };
    // A diff that has all but left the window shows little more than its caption.
    const isInPlay = (box?: DOMRect): boolean =>
      box !== undefined && (box.top >= edge || box.bottom > line + 2 * nearTopPx);
    const file =
      this.files.find(({ id }) => id === this.#chosen?.id) ??
      this.files.find((each) => isInPlay(boxOf(each))) ??
      this.files.at(-1);
    const section = this.sections.findLast((each) => (boxOf(each)?.top ?? line) < line);
    if (file === this.current && section === this.currentSection) return;
    this.current = file;
    this.currentSection = section;
    this.notify();
  }
}

/** Unlike a fingerprint this outlasts an edit, which must not fold what is being read. */
function foldKey({ path, part, group = "" }: FrameFile): string {
  return `${group}${part} ${path}`;
}
