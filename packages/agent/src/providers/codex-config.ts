import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { decodeText, errorReason, UsageError } from "@plandiff/system";
import { parse, TomlError } from "smol-toml";

type Table = Record<string, unknown>;

/** The settings that decide where a prompt goes, and under which account. */
const carried = [
  "model",
  "model_provider",
  "openai_base_url",
  "chatgpt_base_url",
  "cli_auth_credentials_store",
  "forced_login_method",
  "forced_chatgpt_workspace_id",
];

/** A provider's fields that hold secrets, and the ones that read the same from the environment. */
const secrets = { experimental_bearer_token: "env_key", http_headers: "env_http_headers" };

/**
 * The user's provider and sign-in settings, as values for `--config`. Codex is told to ignore their
 * file, and would otherwise send the code to its default provider. Throws if they cannot be carried.
 */
export async function codexOverrides(): Promise<string[]> {
  const path = join(process.env.CODEX_HOME || join(homedir(), ".codex"), "config.toml");
  const refuse = (reason: string): never => {
    throw new UsageError(`--agent codex cannot keep to the provider in ${path}: ${reason}`);
  };
  const config = await readConfig(path).catch((error: unknown) =>
    // The parser's own message quotes the file, which may hold secrets.
    refuse(error instanceof TomlError ? `line ${error.line} is not TOML` : errorReason(error)),
  );
  const profile = config.profile === undefined ? {} : tableIn(config.profiles, config.profile);
  if (!profile) refuse(`it does not define its profile ${toToml(config.profile)}`);
  const settings = { ...config, ...profile };
  const entries = carried.flatMap((key) =>
    settings[key] === undefined ? [] : `${key}=${toToml(settings[key])}`,
  );

  const { model_provider: id = "openai" } = settings;
  const provider = tableIn(config.model_providers, id);
  if (provider) entries.push(`model_providers=${toToml({ [String(id)]: provider })}`);
  const exposed = "would show on a command line, which other users can read";
  for (const [field, instead] of Object.entries(secrets)) {
    if (provider?.[field] !== undefined) refuse(`its ${field} ${exposed}. Use ${instead}.`);
  }
  if (entries.some((entry) => /:\/\/[^/"@]+@/.test(entry))) {
    refuse(`the password in its URL ${exposed}. Use env_key or env_http_headers.`);
  }
  return entries;
}

async function readConfig(path: string): Promise<Table> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return Buffer.alloc(0);
    throw error;
  });
  const decoded = decodeText(bytes);
  if ("text" in decoded) return parse(decoded.text);
  throw new Error(decoded.error);
}

function tableIn(tables: unknown, name: unknown): Table | undefined {
  return (tables as Record<string, Table> | undefined)?.[String(name)];
}

/** A value as TOML on one line, which smol-toml does not write. */
function toToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toToml).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, each]) => `${toToml(key)}=${toToml(each)}`);
  return `{${pairs.join(",")}}`;
}
