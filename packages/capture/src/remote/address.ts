/** Where a repository is on a server, without any user name or password. */
export interface Address {
  host: string;
  /** Such as `owner/name`, without `.git`. */
  path: string;
  isSsh: boolean;
}

const urlForm = /^(https?|git|ssh|git\+ssh|ssh\+git):\/\/(?:[^/]*@)?([\w.-]+)(?::\d*)?\/([^?#]+)/i;
const scpForm = /^()(?:[^/:]*@)?([\w.-]{2,}):(?!\/\/|:)(.+)/;

/** Reads an https, ssh or scp-style URL. A local path has no address. */
export function parseAddress(url: string): Address | undefined {
  const [, scheme, host, rest] = urlForm.exec(url) ?? scpForm.exec(url) ?? [];
  const path = rest?.replace(/^\/+|(?:\.git)?\/*$/g, "");
  if (!host || !path || !/^[\w.~-]+(?:\/[\w.~-]+)+$/.test(path)) return undefined;
  return { host: host.toLowerCase(), path, isSsh: !scheme || /ssh/i.test(scheme) };
}

/** Removes the user, password and query from each URL in a text, since any may be a token. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)(?:[^\s/]*@)?([^\s?]*)(?:\?[^\s']*)?/g, "$1$2");
}

/** Removes a URL's secrets from a program's message, even where they appear outside a URL. */
export function redact(message: string, url: string): string {
  const [, user = "", password] = /:\/\/([^/:]*)(?::(.*))?@/.exec(url) ?? [];
  // A user with no password is a token over HTTP, and an account's name over ssh.
  const secret = password || (/^http/i.test(url) ? user : "");
  return withoutCredentials(secret ? message.replaceAll(secret, "***") : message);
}
