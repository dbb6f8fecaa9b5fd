// Plays `claude` or `codex`. It records what it was given, and does as the script beside it says.

import { spawn } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const outputs = {
  claude({ answer, error, usage, asText }) {
    const result = {
      type: "result",
      subtype: "success",
      is_error: error !== undefined,
      result: error ?? (asText ? JSON.stringify(answer) : ""),
      structured_output: error !== undefined || asText ? undefined : answer,
      usage: usage && {
        input_tokens: usage.input,
        output_tokens: usage.output,
        cache_read_input_tokens: usage.cacheRead,
        cache_creation_input_tokens: usage.cacheWrite,
      },
    };
    return [result];
  },
  codex({ answer, error, usage }) {
    const item = (type, text) => ({ type: "item.completed", item: { id: "item_0", type, text } });
    const start = [{ type: "thread.started", thread_id: "0" }, { type: "turn.started" }];
    if (error !== undefined) return [...start, { type: "turn.failed", error: { message: error } }];
    return [
      ...start,
      item("agent_message", "Reading the change."),
      { type: "error", message: "Reconnecting... 1/5" },
      item("agent_message", JSON.stringify(answer)),
      item("reasoning", "Done."),
      {
        type: "turn.completed",
        usage: usage && {
          input_tokens: usage.input,
          output_tokens: usage.output,
          cached_input_tokens: usage.cacheRead,
          cache_write_input_tokens: usage.cacheWrite,
        },
      },
    ];
  },
};

/** Whether OpenAI would take a schema: each object requires all its properties, and has no others. */
function isStrict(node) {
  if (typeof node !== "object" || node === null) return true;
  const isOpen =
    node.type === "object" &&
    (node.additionalProperties !== false ||
      Object.keys(node.properties).some((name) => !node.required?.includes(name)));
  return !isOpen && Object.values(node).every(isStrict);
}

/** An answer that fits a schema, with an entry for each file whose diff is in the prompt. */
function invent(schema, paths, key) {
  if (schema.anyOf) return invent(schema.anyOf[0], paths, key);
  if (schema.enum) return schema.enum[0];
  if (schema.type === "object") {
    const entries = Object.entries(schema.properties);
    return Object.fromEntries(entries.map(([name, each]) => [name, invent(each, paths, name)]));
  }
  if (schema.type === "array") {
    return schema.items.properties?.path ? paths.map((path) => invent(schema.items, [path])) : [];
  }
  if (schema.type !== "string") return 1;
  if (key === "path") return paths[0];
  return key === "note" ? `A note on ${paths[0]}.` : `The ${key}.`;
}

/** Runs one call. `folder` holds `script.json`, and gets `calls.jsonl`. */
export async function standIn(name, folder) {
  const argv = process.argv.slice(2);
  if (argv[0] === "--version") {
    return console.log(name === "claude" ? "2.1.0 (Claude Code)" : "codex-cli 0.177.0");
  }
  const valueAfter = (flag) => argv[argv.indexOf(flag) + 1];
  const stdin = await text(process.stdin);
  const schemaPath = name === "codex" ? valueAfter("--output-schema") : undefined;
  const files = schemaPath ? { [schemaPath]: readFileSync(schemaPath, "utf8") } : {};
  const schema = JSON.parse(files[schemaPath] ?? valueAfter("--json-schema"));
  const purpose = schema.properties.answer ? "chat" : "notes";
  const paths = [...stdin.matchAll(/^=== ("(?:[^"\\]|\\.)*")/gm)].map(([, at]) => JSON.parse(at));

  const steps = JSON.parse(readFileSync(join(folder, "script.json"), "utf8"));
  const step =
    steps.find(
      (each) => (each.purpose ?? purpose) === purpose && stdin.includes(each.when ?? ""),
    ) ?? {};
  const idle = 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 60_000); process.send("")';
  const child = step.child && spawn(process.execPath, ["-e", idle], { stdio: [0, 1, 2, "ipc"] });
  if (child) {
    await new Promise((resolve) => child.once("message", resolve));
    child.disconnect();
    child.unref();
  }
  const call = {
    name,
    purpose,
    argv,
    cwd: process.cwd(),
    listing: readdirSync("."),
    env: process.env,
    stdin,
    paths,
    files,
    schema,
    pids: child ? [process.pid, child.pid] : [process.pid],
  };
  appendFileSync(join(folder, "calls.jsonl"), `${JSON.stringify(call)}\n`);

  await sleep(step.delayMs ?? 0);
  // A test that has died leaves no folder, and nothing to wait for.
  while (step.hold && existsSync(folder) && !existsSync(join(folder, "released"))) await sleep(20);
  const error = isStrict(schema) ? step.error : "Invalid schema for response_format";
  const events = outputs[name]({
    answer: invent(schema, paths),
    usage: { input: 100, output: 20, cacheRead: 30, cacheWrite: 5 },
    ...step,
    error,
  });
  process.stderr.write(step.stderr ?? "");
  const stdout = step.stdout ?? events.map((event) => `${JSON.stringify(event)}\n`).join("");
  process.stdout.write(stdout.repeat(step.repeat ?? 1));
  process.exitCode = step.exitCode ?? (error === undefined ? 0 : 1);
}
