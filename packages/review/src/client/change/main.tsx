/** @jsxImportSource preact */
import { render } from "preact";
import { Page } from "./page.tsx";

render(<Page />, document.body.appendChild(document.createElement("div")));
