import { join, posix, resolve } from "node:path";
import { quote } from "@plandiff/core";
import { queryGit, runGit, splitRecords } from "@plandiff/repo";
import { UsageError } from "../exit.ts";
import { pathFromRoot } from "../reporters/source-root.ts";
import { findProject } from "./find-project.ts";

/** How the workflow gets plandiff onto its PATH. */
export interface InstallStep {
  commands: string[];
  /** What the user must see to. */
  advice: string;
}

const tarballName = /\.(?:tgz|tar\.gz|tar)$/i;
const remote = /^(?:(?:git\+)?https?:\/\/|(?:git\+)?ssh:\/\/|git@|(?:github|gitlab|bitbucket):)/;

/**
 * Installs `spec`, or else the plandiff that the project depends on. It is never asked of a
 * registry by name, where the name may be somebody else's.
 */
export async function installStep(root: string, spec?: string): Promise<InstallStep> {
  if (spec !== undefined) return installPackage(root, ".", spec);
  const listed = await runGit({ folder: root }, [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ]);
  const project = findProject(root, splitRecords(listed));
  if (!project) {
    throw new UsageError(
      "cannot tell how the workflow should install plandiff, since no package.json here depends on it. Name its tarball or git URL, as in `--package ./tools/plandiff.tgz`.",
    );
  }
  const { folder, locked } = project;
  if (!locked) return installPackage(root, join(root, folder), project.spec);

  const tarball = await tarballOf(root, join(root, folder), project.spec);
  const top = posix.dirname(locked.lockfile);
  const needed = [locked.lockfile, tarball].filter(Boolean).join(" and ");
  return {
    commands: [
      `git clone --quiet --shared . ${installed(".")}`,
      `cd ${installed(top)}`,
      locked.command,
      ...[...new Set([top, folder])].map(addToPath),
    ],
    advice: `It installs the plandiff that ${posix.join(folder, "package.json")} depends on, so commit ${needed}.`,
  };
}

async function installPackage(root: string, from: string, spec: string): Promise<InstallStep> {
  const tarball = await tarballOf(root, from, spec);
  if (tarball === undefined && !remote.test(spec)) {
    throw new UsageError(
      `cannot install plandiff from ${quote(spec)}: it is no tarball and no git URL. Name one with --package.`,
    );
  }
  if (/^(?:git\+)?https?:\/\/[^/]*@/.test(spec)) {
    throw new UsageError(
      "cannot write this URL into the workflow: it holds a login. Commit a tarball, and name it with --package.",
    );
  }
  // Without `git+`, npm takes the address of a repository for that of a tarball.
  const url = spec.replace(/^(?=ssh:|https?:[^#]*\.git(?:#|$))/, "git+");
  const source = tarball === undefined ? url : `./${tarball}`;
  return {
    commands: [`npm install --prefix ${installed(".")} "${escapeText(source)}"`, addToPath(".")],
    advice:
      tarball === undefined
        ? `It installs plandiff from ${url}, which the runner must be able to read without a login.`
        : `It installs plandiff from ${tarball}, so commit that file.`,
  };
}

/** The path from the root of the tarball that `spec` names, if it names one. A runner must have it. */
async function tarballOf(root: string, from: string, spec: string): Promise<string | undefined> {
  if (remote.test(spec)) return undefined;
  const isLocalClone = spec.startsWith("git+file:");
  if (!isLocalClone && !tarballName.test(spec) && !/^(?:file|link):/.test(spec)) return undefined;
  const file = resolve(from, spec.replace(/^(?:file|link):(?:\/\/)?/, ""));
  const path = isLocalClone ? undefined : pathFromRoot(root, file);
  if (path === undefined) {
    throw new UsageError(
      `the workflow cannot install plandiff from ${quote(spec)}, which is outside the repository. Copy its tarball into the repository, and install that or name it with --package.`,
    );
  }
  if (await queryGit({ folder: root }, ["check-ignore", "--", path])) {
    throw new UsageError(
      `the workflow cannot install plandiff from ${path}, which git ignores. Add it with \`git add --force\`, and run this again.`,
    );
  }
  return tarballName.test(path) ? path : undefined;
}

function addToPath(folder: string): string {
  return `echo ${installed(posix.join(folder, "node_modules/.bin"))} >>"$GITHUB_PATH"`;
}

/** A path in the folder that the workflow installs into, as a word for the shell. */
function installed(path: string): string {
  return `"$RUNNER_TEMP/${escapeText(posix.join("plandiff", path))}"`;
}

/** Text for double quotes in a shell. GitHub fills in its own expressions first, whatever the quotes. */
function escapeText(text: string): string {
  if (/\p{Cc}|\$\{\{/u.test(text)) {
    throw new UsageError(
      `cannot write ${quote(text)} into the workflow: it has a control character or \`\${{\`.`,
    );
  }
  return text.replace(/["$`\\]/g, "\\$&");
}
