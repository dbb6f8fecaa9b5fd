import { z } from "zod";
import {
  optionalCount,
  optionalText,
  type Provider,
  parseJson,
  parseMessage,
  type Reply,
} from "./provider.ts";

const eventSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("item.completed"),
    item: z.object({ type: z.literal("agent_message"), text: optionalText }),
  }),
  z.object({
    type: z.literal("turn.completed"),
    usage: z
      .object({
        input_tokens: optionalCount,
        output_tokens: optionalCount,
        cached_input_tokens: optionalCount,
        cache_write_input_tokens: optionalCount,
      })
      .catch({}),
  }),
  z.object({
    type: z.literal("turn.failed"),
    error: z.object({ message: optionalText }).catch({}),
  }),
  z.object({ type: z.literal("error"), message: optionalText }),
]);

// These are passed with `--config`, which ignores unknown features. `--disable` would fail on them.
const noExtras = [
  'web_search="disabled"',
  "project_doc_max_bytes=0",
  "features.hooks=false",
  "features.apps=false",
  "features.plugins=false",
  "features.multi_agent=false",
  "features.browser_use=false",
  "features.computer_use=false",
  "features.image_generation=false",
  "features.goals=false",
  "features.memories=false",
];
const noTools = [
  "features.shell_tool=false",
  "features.unified_exec=false",
  "features.view_image=false",
];
const fastMode = ['service_tier="fast"', "features.fast_mode=true"];

/** OpenAI's Codex. It has no single switch for its tools, so each one is turned off by name. */
export const codex: Provider = {
  args: ({ fast, canRead, cwd, schema, overrides }) => [
    "exec",
    "--ephemeral",
    "--json",
    ...["--sandbox", "read-only"],
    ...["--color", "never"],
    ...["-C", cwd],
    ...["--output-schema", schema.path],
    // That file can add MCP servers, and can trust a repository so that its `.codex/` is loaded.
    "--ignore-user-config",
    ...overrides.flatMap((setting) => ["--config", setting]),
    // A rule can let a command out of the sandbox.
    "--ignore-rules",
    ...(canRead ? [] : ["--skip-git-repo-check"]),
    ...[...noExtras, ...(canRead ? [] : noTools), ...(fast ? fastMode : [])].flatMap((setting) => [
      "--config",
      setting,
    ]),
    "-",
  ],

  read(stdout) {
    const reply: Reply = { tokens: {} };
    for (const line of stdout.split("\n")) {
      const event = line.startsWith("{") ? eventSchema.safeParse(parseJson(line)).data : undefined;
      switch (event?.type) {
        case "item.completed":
          reply.answer = parseMessage(event.item.text);
          break;
        case "turn.completed":
          // Codex has recovered from any earlier `error`, such as a lost connection.
          reply.error = undefined;
          reply.tokens = {
            inputTokens: event.usage.input_tokens,
            outputTokens: event.usage.output_tokens,
            cacheReadTokens: event.usage.cached_input_tokens,
            cacheWriteTokens: event.usage.cache_write_input_tokens,
          };
          break;
        case "turn.failed":
          reply.error = event.error.message ?? "";
          break;
        case "error":
          reply.error = event.message ?? "";
      }
    }
    return reply;
  },
};
