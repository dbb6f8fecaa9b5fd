import { dirname, posix, resolve } from "node:path";
import querystring from "node:querystring";
import { changeLinks, type Plan } from "@plandiff/plan";

/**
 * Points each of a plan's links to another plan at that plan's result. `names` has the name of each
 * plan's result, by the plan's absolute path.
 */
export function linkResults(plan: Plan, path: string, names: ReadonlyMap<string, string>): void {
  const folder = posix.dirname(names.get(resolve(path)) ?? "");
  changeLinks(plan, (address) => {
    const file = address.replace(/[?#].*/s, "");
    const name = names.get(resolve(dirname(path), querystring.unescape(file)));
    if (name === undefined) return address;
    const steps = posix.relative(folder, name).split("/");
    return steps.map(encodeURIComponent).join("/") + address.slice(file.length);
  });
}
