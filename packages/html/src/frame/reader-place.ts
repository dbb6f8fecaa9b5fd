import { landmark, landmarksIn, type Place, returnTo, topOf } from "@plandiff/react/viewer";
import { type Frame, topEdge } from "./frame.ts";

/** The reader's place on a page: what is in the window, then its diff, its section and the page. */
export function placeOf(frame: Frame): Place {
  const page = { top: -scrollY };
  const main = document.querySelector("main");
  if (scrollY === 0 || !main) return [page];
  const edge = topEdge();
  const { current, currentSection, hasChosen } = frame;
  const diff = current && frame.elementOf(current);
  const heading = currentSection && frame.elementOf(currentSection);
  const file = diff ? [landmark(diff, { id: diff.id, file: current.path })] : [];
  const inSight = landmarksIn(main, edge);
  return [
    ...(diff && hasChosen && topOf(diff) >= edge ? file : []),
    ...inSight.filter(({ text }) => text !== undefined),
    ...inSight.filter(({ text }) => text === undefined),
    ...file,
    ...(heading ? [landmark(heading, { id: heading.id })] : []),
    page,
  ];
}

/** Notes the reader's place, and gives the function that returns there after the page has changed. */
export function holdPlace(frame: Frame): () => void {
  const { current, hasChosen } = frame;
  // What is being written stays in view, even if its line goes.
  const draft = draftInWindow();
  const place = [...(draft ? [landmark(draft, { id: "" })] : []), ...placeOf(frame)];
  return () => {
    returnTo(place, topEdge());
    frame.choose(hasChosen ? current : undefined);
  };
}

function draftInWindow(): HTMLElement | undefined {
  const drafts = [...document.querySelectorAll<HTMLElement>(".comment-editor")].filter((editor) => {
    const { top, bottom } = editor.getBoundingClientRect();
    return bottom > topEdge() && top < innerHeight;
  });
  return drafts.find((editor) => editor.matches(":focus-within")) ?? drafts[0];
}
