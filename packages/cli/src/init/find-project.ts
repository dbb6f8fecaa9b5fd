import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { UsageError } from "../exit.ts";
import { pathFromRoot } from "../reporters/source-root.ts";

/** A package that depends on plandiff. Its paths start at the repository's root. */
export interface Project {
  folder: string;
  /** The dependency, as its `package.json` has it. */
  spec: string;
  /** What installs plandiff from a lockfile, if there is one. In a workspace, it is further up. */
  locked?: { lockfile: string; command: string };
}

interface Manifest {
  packageManager?: string;
  dependencies?: { plandiff?: string };
  devDependencies?: { plandiff?: string };
}

const lockfiles = [
  ["pnpm", "pnpm-lock.yaml"],
  ["yarn", "yarn.lock"],
  ["npm", "npm-shrinkwrap.json"],
  ["npm", "package-lock.json"],
] as const;

/**
 * Of the packages among `files` that depend on plandiff, the nearest around the working directory,
 * or else the one nearest to the root.
 */
export function findProject(root: string, files: readonly string[]): Project | undefined {
  const folders = files
    .filter((file) => posix.basename(file) === "package.json" && !file.includes("node_modules/"))
    .map(posix.dirname)
    .sort((a, b) => upFrom(a).length - upFrom(b).length);
  const around = upFrom(pathFromRoot(root, ".") || ".").filter((each) => folders.includes(each));
  for (const folder of [...around, ...folders]) {
    const { dependencies, devDependencies } = readManifest(join(root, folder));
    const spec = devDependencies?.plandiff ?? dependencies?.plandiff;
    if (typeof spec === "string") return { folder, spec, locked: findLock(root, folder, files) };
  }
  return undefined;
}

function findLock(root: string, start: string, files: readonly string[]): Project["locked"] {
  for (const folder of upFrom(start)) {
    const { packageManager = "" } = readManifest(join(root, folder));
    for (const [manager, name] of lockfiles) {
      const lockfile = posix.join(folder, name);
      const text = files.includes(lockfile) ? read(join(root, lockfile)) : "";
      // A lockfile may be left over from another package manager.
      const isInUse = packageManager === "" || packageManager.startsWith(`${manager}@`);
      if (!isInUse || !text.includes("plandiff")) continue;
      if (manager === "npm") return { lockfile, command: "npm ci" };
      if (manager === "yarn") return { lockfile, command: yarnCommand(text) };
      return { lockfile, command: pnpmCommand(join(root, folder), packageManager) };
    }
  }
  return undefined;
}

/** Modern Yarn would otherwise make no `node_modules`, and classic Yarn refuse the workflow's Node. */
function yarnCommand(lockfile: string): string {
  if (!/^"?react@/m.test(lockfile) || !/^"?react-dom@/m.test(lockfile)) {
    throw new UsageError(
      "the workflow needs React to build the plans' pages, and Yarn installs no peer dependencies. Run `yarn add --dev react react-dom`, and then this again.",
    );
  }
  return /^__metadata:/m.test(lockfile)
    ? "YARN_NODE_LINKER=node-modules corepack yarn install --immutable"
    : "corepack yarn install --frozen-lockfile --ignore-engines";
}

/** Major versions of pnpm differ in their lockfiles and settings, so this takes the project's. */
function pnpmCommand(folder: string, packageManager: string): string {
  const lastInstall = read(join(folder, "node_modules/.modules.yaml"));
  const named = packageManager || /packageManager"?: .*/.exec(lastInstall)?.[0];
  return `npx --yes ${named?.match(/pnpm@\d+/)?.[0] ?? "pnpm"} install --frozen-lockfile`;
}

/** A folder and those that hold it, ending in `.`. */
function upFrom(folder: string): string[] {
  return folder === "." ? ["."] : [folder, ...upFrom(posix.dirname(folder))];
}

/** A repository may hold templates and fixtures by this name, which are no JSON. */
function readManifest(folder: string): Manifest {
  try {
    return JSON.parse(read(join(folder, "package.json"))) ?? {};
  } catch {
    return {};
  }
}

function read(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch {
    return "";
  }
}
