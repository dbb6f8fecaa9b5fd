import { quote } from "@plandiff/core";
import type { GitOptions } from "@plandiff/repo";
import { RepoError } from "@plandiff/repo";
import { z } from "zod";
import { parseAddress, withoutCredentials } from "./address.ts";
import { siteOf } from "./links.ts";
import type { Remote } from "./remotes.ts";
import { runUnattended } from "./run-unattended.ts";

const commitId = z.string().regex(/^(?:[\da-f]{40}|[\da-f]{64})$/);
const answerSchema = z.object({
  title: z.string(),
  url: z.url({ protocol: /^https?$/ }),
  state: z.string().optional(),
  baseRefName: z.string(),
  headRefName: z.string(),
  baseRefOid: commitId.optional(),
  headRefOid: commitId,
  mergeCommit: z.object({ oid: commitId }).nullish(),
});

/** A pull request as `gh` describes it. */
export type PullRequest = z.infer<typeof answerSchema>;

const plainOutput = {
  NO_COLOR: "1",
  CLICOLOR_FORCE: undefined,
  GH_FORCE_TTY: undefined,
  GH_DEBUG: undefined,
};

/** Asks `gh` about a pull request of a remote's repository. */
export async function viewPullRequest(
  git: GitOptions,
  remote: Remote,
  number: number,
): Promise<PullRequest> {
  const repository = await repositoryOf(remote, git);
  const view = (fields: string[]): ReturnType<typeof runUnattended> => {
    const args = ["pr", "view", String(number), "--json", fields.join(",")];
    if (repository) args.push("--repo", repository);
    return runUnattended("gh", args, { ...git, env: plainOutput });
  };
  const fields = Object.keys(answerSchema.shape);
  let outcome = await view(fields);
  // This field was added in gh 2.63, and some Linux distributions ship an older version.
  if (outcome.stderr.includes('Unknown JSON field: "baseRefOid"')) {
    outcome = await view(fields.filter((field) => field !== "baseRefOid"));
  }

  const { exitCode, stdout } = outcome;
  const reason = withoutCredentials(outcome.stderr) || `exit code ${exitCode}`;
  if (exitCode === 0) return parseAnswer(stdout);
  if (exitCode === "missing") {
    const hint = "Install it from https://cli.github.com, or use --branch.";
    throw new RepoError(`--pr needs gh, which is not on the PATH. ${hint}`, "gh-missing");
  }
  if (!repository && reason.includes("none of the git remotes")) {
    throw new RepoError(`${quote(remote.name)} is not on GitHub. Use --branch.`, "gh-failed");
  }
  if (exitCode === 4 || /gh auth login|HTTP 401/.test(reason)) {
    const host = repository?.split("/")[0] ?? "GitHub";
    const hint = "Run `gh auth login`, or set GH_TOKEN.";
    throw new RepoError(`gh is not logged in to ${host}. ${hint}`, "gh-auth");
  }
  if (/Could not resolve to a PullRequest|no pull requests found/i.test(reason)) {
    const cause = `${repository ?? quote(remote.name)} has no pull request ${number}`;
    throw new RepoError(`${cause}. Check the number, or pick another --remote.`, "no-pr");
  }
  throw new RepoError(`gh pr view ${number} failed: ${reason}`, "gh-failed");
}

/** Names a remote as `host/owner/name`. Without this, gh may pick another remote's repository. */
async function repositoryOf(remote: Remote, git: GitOptions): Promise<string | undefined> {
  const home = siteOf(remote)?.home;
  if (home?.startsWith("github.com/")) return home;
  if (home) {
    const cause = `--pr is for GitHub, and ${quote(remote.name)} is at ${home}`;
    throw new RepoError(`${cause}. Use --branch.`, "no-pr");
  }
  const address = parseAddress(remote.fetchUrl) ?? parseAddress(remote.url);
  if (!address?.isSsh) return address && `${address.host}/${address.path}`;
  // The host may be an ssh alias, as used for several accounts. `-G` only prints the configuration.
  const { stdout = "" } = await runUnattended("ssh", ["-G", "--", address.host], git);
  const host = /^hostname (\S+)$/m.exec(stdout)?.[1] ?? address.host;
  return `${host === "ssh.github.com" ? "github.com" : host}/${address.path}`;
}

function parseAnswer(text: string): PullRequest {
  try {
    return answerSchema.parse(JSON.parse(text));
  } catch {
    const cause = `gh did not describe a pull request, but printed ${quote(text)}`;
    throw new RepoError(`${cause}. Check that \`gh pr view\` works.`, "gh-failed");
  }
}
