import { homedir } from "node:os";
import envPaths from "../node_modules/env-paths/index.js";

const homeAtLoad = homedir();

/**
 * Takes the place of `env-paths`, which reads the home folder only as it loads. A command that runs
 * in the test's process thus keeps its files in the home that the test gives it.
 */
export default function inCurrentHome(name: string, options: object) {
  const move = (path: string) =>
    path.startsWith(`${homeAtLoad}/`) ? homedir() + path.slice(homeAtLoad.length) : path;
  const paths = Object.entries(envPaths(name, options));
  return Object.fromEntries(paths.map(([kind, path]) => [kind, move(path)]));
}
