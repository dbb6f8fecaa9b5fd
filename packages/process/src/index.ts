export { endGroup, hasGroups, waitForEnd } from "./process-group.ts";
