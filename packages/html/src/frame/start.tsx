/** @jsxImportSource preact */
// The script of a built page. It runs after the viewer's.
import { render } from "preact";
import { Frame } from "./frame.ts";
import { listenForInput } from "./input.ts";
import { startNavigation } from "./navigation.ts";
import { readOutline } from "./read-outline.ts";
import { Sidebar } from "./sidebar.tsx";

const frame = new Frame();
frame.show(readOutline());
// Only a plan that is long enough has contents, and the sidebar takes their place.
if (document.querySelector(".plan > .plan-contents")) {
  const mount = document.createElement("div");
  document.body.prepend(mount);
  render(<Sidebar frame={frame} />, mount);
}
listenForInput(frame);
startNavigation(frame);
