import { type GitOptions, runGit, splitRecords } from "@plandiff/repo";

/** One value of git's configuration. The first and last parts of its key are in lower case. */
export type Setting = readonly [key: string, value: string];

/** A remote of the user's repository. Its URLs may hold a password. */
export interface Remote {
  name: string;
  /** The URL as it is configured. */
  url: string;
  /** The URL that git connects to, after applying `insteadOf`. */
  fetchUrl: string;
}

/** Reads all the configuration that applies in a repository, in order. */
export async function readSettings(git: GitOptions): Promise<Setting[]> {
  return splitRecords(await runGit(git, ["config", "--list", "-z"])).map((record) => {
    const end = record.indexOf("\n");
    return end < 0 ? [record, "true"] : [record.slice(0, end), record.slice(end + 1)];
  });
}

/** The remotes that some settings define, with `origin` first. */
export function remotesIn(settings: readonly Setting[]): Remote[] {
  const remotes: Remote[] = [];
  for (const [key, url] of settings) {
    const name = /^remote\.(.+)\.url$/.exec(key)?.[1];
    // Git fetches from the first of a remote's URLs.
    if (!name || !url || remotes.some((remote) => remote.name === name)) continue;
    remotes.push({ name, url, fetchUrl: rewrite(url, settings) });
  }
  return remotes.sort((a, b) => Number(b.name === "origin") - Number(a.name === "origin"));
}

function rewrite(url: string, settings: readonly Setting[]): string {
  const [longest] = settings
    .filter(([key, prefix]) => /^url\..*\.insteadof$/.test(key) && url.startsWith(prefix))
    .sort((a, b) => b[1].length - a[1].length);
  if (!longest) return url;
  const [key, prefix] = longest;
  return key.slice("url.".length, -".insteadof".length) + url.slice(prefix.length);
}
