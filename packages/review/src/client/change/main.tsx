/** @jsxImportSource preact */
import { render } from "preact";

render(<p>Loading the change…</p>, document.body);
