/** Where messages go: WhatsApp's own Cloud API, or WhatsApp through Twilio. */
export type Channel =
  | { kind: "whatsapp"; accessToken: string; phoneNumberId: string; to: string; baseUrl?: string }
  | {
      kind: "twilio";
      accountSid: string;
      authToken: string;
      from: string;
      to: string;
      baseUrl?: string;
    };

/** The longest message that each service takes. */
export const channelLimits = { whatsapp: 4096, twilio: 1600 } as const;

/** A channel's settings are missing or malformed. The message names them, without their values. */
export class ChannelError extends Error {
  override name = "ChannelError";
}

interface Format {
  /** Returns the normalized value, or `undefined` if it is malformed. */
  read(text: string): string | undefined;
  expected: string;
  optional?: true;
}

const token: Format = {
  read: (text) => (/^[!-~]+$/.test(text) ? text : undefined),
  expected: "the token alone, in ASCII with no spaces",
};

// An id becomes one segment of the request's path.
const id: Format = {
  read: (text) => (/^[\w-]+$/.test(text) ? text : undefined),
  expected: "an id of letters and digits",
};

const phone: Format = {
  read(text) {
    const number = text
      // A number copied from a contact card carries invisible direction marks.
      .replace(/\(0\)|[\s().\p{Pd}\p{Cf}]/gu, "")
      .replace(/^whatsapp:/i, "")
      .replace(/^(\+|00)/, "");
    // Without the plus, Meta puts the sender's country code in front, and a stranger may get it.
    return /^[1-9]\d*$/.test(number) ? `+${number}` : undefined;
  },
  expected: "one phone number with its country code",
};

const address: Format = {
  read(text) {
    if (!URL.canParse(text)) return undefined;
    const { protocol, hostname, username, password, search, hash, origin, pathname } = new URL(
      text,
    );
    const loopback = /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname);
    const safe = protocol === "https:" || (protocol === "http:" && loopback);
    if (!safe || username || password || search || hash) return undefined;
    return origin + pathname.replace(/\/+$/, "");
  },
  expected: "an https URL, or an http URL on loopback, with no user or query",
  optional: true,
};

const settings: Record<Channel["kind"], [field: string, variable: string, format: Format][]> = {
  whatsapp: [
    ["accessToken", "WHATSAPP_ACCESS_TOKEN", token],
    ["phoneNumberId", "WHATSAPP_PHONE_NUMBER_ID", id],
    ["to", "WHATSAPP_TO", phone],
    ["baseUrl", "WHATSAPP_BASE_URL", address],
  ],
  twilio: [
    ["accountSid", "TWILIO_ACCOUNT_SID", id],
    ["authToken", "TWILIO_AUTH_TOKEN", token],
    ["from", "TWILIO_FROM", phone],
    ["to", "TWILIO_TO", phone],
    ["baseUrl", "TWILIO_BASE_URL", address],
  ],
};

/** Reads a channel from environment variables. Throws a `ChannelError` that names every bad one. */
export function channelFromEnv(
  kind: Channel["kind"],
  env: Record<string, string | undefined> = process.env,
): Channel {
  return readChannel(kind, env, "variable");
}

/** Validates a channel that a program built, by the same rules as one from the environment. */
export function checkChannel(channel: Channel): Channel {
  return readChannel(channel.kind, channel, "field");
}

function readChannel(
  kind: Channel["kind"],
  source: Record<string, string | undefined>,
  keyedBy: "field" | "variable",
): Channel {
  if (!Object.hasOwn(settings, kind)) {
    throw new ChannelError('Unknown kind of channel: expected "whatsapp" or "twilio".');
  }
  const channel: Record<string, string> = { kind };
  const problems: string[] = [];
  for (const [field, variable, format] of settings[kind]) {
    const name = keyedBy === "field" ? field : variable;
    const text = String(source[name] ?? "").trim();
    const value = format.read(text);
    if (value) channel[field] = value;
    else if (text) problems.push(`${name} is malformed (expected ${format.expected})`);
    else if (!format.optional) problems.push(`${name} is not set`);
  }
  if (problems.length > 0)
    throw new ChannelError(`Cannot send to ${kind}: ${problems.join("; ")}.`);
  return channel as Channel;
}
