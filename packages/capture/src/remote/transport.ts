import { type GitOptions, nullDevice } from "@plandiff/repo";
import { type Remote, readSettings, type Setting } from "./remotes.ts";

/** The remote's name in the cache, where no refspec of the user's applies to it. */
export const alias = "plandiff-source";

const transportKey =
  /^(?:(?:credential|http|ssh|protocol|url)\.|core\.(?:sshcommand|gitproxy|askpass)$)/;
const remoteKey = /^remote\.(.+)\.(proxy|proxyauthmethod|uploadpack|vcs|serveroption)$/;
const listKey = /\.(?:helper|extraheader|curloptresolve)$/;

/**
 * Environment variables that make git in the cache reach a remote as the user's repository would.
 * Passing the settings this way keeps secrets out of files and command lines.
 */
export async function transportVariables(
  settings: readonly Setting[],
  remote: Remote,
  cache: GitOptions,
): Promise<NodeJS.ProcessEnv> {
  const forwarded: Setting[] = [
    [`remote.${alias}.url`, remote.url],
    ["core.hooksPath", nullDevice],
  ];
  // The settings that git already reads in the cache. With `includeIf`, they may depend on the URL.
  const known = await readSettings({ ...cache, env: { ...cache.env, ...toVariables(forwarded) } });
  for (const [key, value] of settings) {
    const [, name, option] = remoteKey.exec(key) ?? [];
    if (name === remote.name) forwarded.push([`remote.${alias}.${option}`, value]);
    if (!transportKey.test(key)) continue;
    // Values of a list accumulate, and a server may refuse an `Authorization` header sent twice.
    const seen = listKey.test(key) ? known.findIndex(([k, v]) => k === key && v === value) : -1;
    if (seen < 0) forwarded.push([key, value]);
    else known.splice(seen, 1);
  }
  return { ...cache.env, ...toVariables(forwarded) };
}

function toVariables(settings: readonly Setting[]): Record<string, string> {
  const pairs = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { GIT_CONFIG_COUNT: String(settings.length), ...Object.fromEntries(pairs) };
}
