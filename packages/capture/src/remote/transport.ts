import { devNull } from "node:os";
import type { GitPlace } from "../git/run-git.ts";
import { type Remote, readSettings, type Setting } from "./remotes.ts";

/** The remote's name in the cache, where no refspec of the user's applies to it. */
export const alias = "plandiff-source";

const transportKey =
  /^(?:(?:credential|http|ssh|protocol|url)\.|core\.(?:sshcommand|gitproxy|askpass)$)/;
const remoteKey = /^remote\.(.+)\.(proxy|proxyauthmethod|uploadpack|vcs|serveroption)$/;
const listKey = /\.(?:helper|extraheader|curloptresolve)$/;

/**
 * The variables with which git, in the cache, reaches a remote as a repository with `settings` does.
 * In the environment, a secret is in no file and on no command line of ours.
 */
export async function transportVariables(
  settings: readonly Setting[],
  remote: Remote,
  cache: GitPlace,
): Promise<Record<string, string>> {
  const carried: Setting[] = [
    [`remote.${alias}.url`, remote.url],
    ["core.hooksPath", devNull],
  ];
  // What git reads there by itself, which through `includeIf` may depend on the URL.
  const known = await readSettings({ ...cache, env: { ...cache.env, ...toVariables(carried) } });
  for (const [key, value] of settings) {
    const [, name, option] = remoteKey.exec(key) ?? [];
    if (name === remote.name) carried.push([`remote.${alias}.${option}`, value]);
    if (!transportKey.test(key)) continue;
    // A list adds up, and a server may refuse an `Authorization` header that is sent twice.
    const seen = listKey.test(key) ? known.findIndex(([k, v]) => k === key && v === value) : -1;
    if (seen < 0) carried.push([key, value]);
    else known.splice(seen, 1);
  }
  return { ...cache.env, ...toVariables(carried) };
}

function toVariables(settings: readonly Setting[]): Record<string, string> {
  const pairs = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { GIT_CONFIG_COUNT: String(settings.length), ...Object.fromEntries(pairs) };
}
