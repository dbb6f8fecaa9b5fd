import type { Channel } from "./channel.ts";

/** The environment variables that hold secrets. */
export const credentialNames: readonly string[] = ["WHATSAPP_ACCESS_TOKEN", "TWILIO_AUTH_TOKEN"];

/** The value that follows `Basic` in an Authorization header. */
export function basicAuth(user: string, password: string): string {
  return Buffer.from(`${user}:${password}`).toString("base64");
}

/** Replaces the environment's credentials, plain or encoded for a request, with `[redacted]`. */
export function redact(
  text: string,
  env: Record<string, string | undefined> = process.env,
): string {
  const secrets = credentialNames.map((name) => env[name]?.trim() ?? "");
  const [sid, token] = [env.TWILIO_ACCOUNT_SID?.trim(), env.TWILIO_AUTH_TOKEN?.trim()];
  if (sid && token) secrets.push(basicAuth(sid, token), basicAuth(sid, token).replace(/=+$/, ""));
  const patterns = secrets
    .filter(Boolean)
    .flatMap((secret) => [secret, new URLSearchParams({ "": secret }).toString().slice(1)])
    .sort((a, b) => b.length - a.length)
    .map(patternOf);
  if (patterns.length === 0) return text;
  return text.replace(new RegExp(patterns.join("|"), "g"), "[redacted]");
}

/** Does the same for the credentials of a channel, which need not come from the environment. */
export function redactChannel(text: string, channel: Channel): string {
  return redact(
    text,
    channel.kind === "whatsapp"
      ? { WHATSAPP_ACCESS_TOKEN: channel.accessToken }
      : { TWILIO_ACCOUNT_SID: channel.accountSid, TWILIO_AUTH_TOKEN: channel.authToken },
  );
}

function patternOf(secret: string): string {
  const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // A short placeholder such as `x` must not be redacted from every word that contains it.
  return secret.length < 8 ? `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])` : literal;
}
