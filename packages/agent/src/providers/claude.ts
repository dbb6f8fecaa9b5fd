import { secretNames } from "@plandiff/core";
import { z } from "zod";
import { optionalCount, optionalText, type Provider, parseJson, parseMessage } from "./provider.ts";

const resultSchema = z.object({
  type: z.literal("result").optional(),
  subtype: optionalText,
  is_error: z.boolean().catch(false),
  result: optionalText,
  errors: z.array(z.string()).catch([]),
  structured_output: z.unknown().optional(),
  usage: z
    .object({
      input_tokens: optionalCount,
      output_tokens: optionalCount,
      cache_read_input_tokens: optionalCount,
      cache_creation_input_tokens: optionalCount,
    })
    .catch({}),
});

const permissions = { deny: secretNames.map((name) => `Read(**/${name})`) };

/** Claude Code. */
export const claude: Provider = {
  args: ({ fast, canRead, schema }) => [
    "--print",
    ...["--output-format", "json"],
    ...["--json-schema", schema.json],
    "--no-session-persistence",
    // `--print` trusts any folder, so load only the user's settings, which may be needed to sign in.
    ...["--setting-sources", "user"],
    "--settings",
    JSON.stringify({
      disableAllHooks: true,
      ...(canRead && { permissions }),
      ...(fast && { fastMode: true }),
    }),
    "--strict-mcp-config",
    "--disable-slash-commands",
    ...(canRead ? ["--permission-mode", "plan", "--tools", "Read,Grep,Glob"] : ["--tools", ""]),
  ],

  // Otherwise `@path` in a diff would attach that file, even with no tools.
  env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" },

  read(stdout) {
    // With `verbose` in the user's settings, the output is a list of every message.
    const result = [parseJson(stdout)]
      .flat()
      .map((message) => resultSchema.safeParse(message).data)
      .findLast(Boolean);
    if (!result) return { tokens: {} };
    const tokens = {
      inputTokens: result.usage.input_tokens,
      outputTokens: result.usage.output_tokens,
      cacheReadTokens: result.usage.cache_read_input_tokens,
      cacheWriteTokens: result.usage.cache_creation_input_tokens,
    };
    const error = [result.result, ...result.errors].filter(Boolean).join("; ");
    return result.is_error || result.subtype?.startsWith("error")
      ? { tokens, error: error || (result.subtype ?? "") }
      : { tokens, answer: result.structured_output ?? parseMessage(result.result) };
  },
};
