export { embedViews } from "./embed-views.ts";
