import type { Snapshot } from "@plandiff/core";
import { type GitOptions, runGit } from "@plandiff/repo";
import { parseAddress } from "./address.ts";
import { type Remote, readSettings, remotesIn } from "./remotes.ts";

type Links = Snapshot["links"];
type Compare = (base: string, head: string) => string;

/** The paths of a host's web pages, relative to the repository's page. */
interface Pages {
  tree: string;
  /** Shows `head` against its merge base with `base`. */
  compare: Compare;
  /** Shows `head` against `base` itself. */
  compareDirectly?: Compare;
}

const compare: Compare = (base, head) => `compare/${base}...${head}`;
const compareDirectly: Compare = (base, head) => `compare/${base}..${head}`;

const hosts = new Map<string, Pages>([
  ["github.com", { tree: "tree", compare, compareDirectly }],
  ["codeberg.org", { tree: "src/commit", compare, compareDirectly }],
  ["bitbucket.org", { tree: "src", compare: (base, head) => `branches/compare/${head}%0D${base}` }],
  [
    "gitlab.com",
    {
      tree: "-/tree",
      compare: (base, head) => `-/${compare(base, head)}`,
      compareDirectly: (base, head) => `-/${compare(base, head)}?straight=true`,
    },
  ],
]);

/** If a remote is on a known host, returns its `host/owner/name` and that host's page paths. */
export function siteOf({ url, fetchUrl }: Remote): (Pages & { home: string }) | undefined {
  for (const address of [url, fetchUrl].map(parseAddress)) {
    // These are the hosts' names for ssh over port 443.
    const host = address?.host.replace(/^(?:www|ssh|altssh)\./, "") ?? "";
    const pages = hosts.get(host);
    if (address && pages) return { ...pages, home: `${host}/${address.path}` };
  }
  return undefined;
}

/** Links for commits that a remote is known to have. `base`, if any, is an ancestor of `head`. */
export function linksOn(remote: Remote, head: string, base?: string): Links {
  const site = siteOf(remote);
  if (!site) return {};
  const source = `https://${site.home}/${site.tree}/${head}`;
  if (!base || base === head) return { source };
  return { source, compare: `https://${site.home}/${site.compare(base, head)}` };
}

/**
 * Links for a local change, if the remote-tracking refs of a known host contain its commits. For a
 * working tree, the source link points to the base commit. This does not use the network.
 */
export async function linksFor(
  git: GitOptions,
  { base, head }: { base: string | null; head: string },
): Promise<Links> {
  const shown = head === "WORKTREE" ? base : head;
  if (shown === null) return {};
  const remotes = remotesIn(await readSettings(git));
  const hosted = remotes.filter(siteOf);
  if (hosted.length === 0) return {};

  const remotesContaining = async (commit: string): Promise<Remote[]> => {
    const args = ["for-each-ref", "--format=%(refname:lstrip=2)", "--contains", commit];
    const refs = (await runGit(git, [...args, "refs/remotes/"])).toString().split("\n");
    // With remotes `a` and `a/b`, the ref `a/b/main` is taken to belong to `a/b`.
    const byLength = [...remotes].sort((a, b) => b.name.length - a.name.length);
    const owners = refs.map((ref) => byLength.find(({ name }) => ref.startsWith(`${name}/`)));
    return hosted.filter((remote) => owners.includes(remote));
  };

  const candidates = await remotesContaining(shown);
  const [first] = candidates;
  if (!first) return {};
  if (base === null || base === shown) return linksOn(first, shown);
  const ahead = await runGit(git, ["rev-list", "-1", base, `^${head}`, "--"]);
  if (ahead.length === 0) return linksOn(first, head, base);

  const both = (await remotesContaining(base)).find((remote) => candidates.includes(remote));
  const site = both && siteOf(both);
  if (!both || !site?.compareDirectly) return linksOn(first, head);
  const page = `https://${site.home}/${site.compareDirectly(base, head)}`;
  return { ...linksOn(both, head), compare: page };
}
