import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { type Step, standIns } from "../agents/stand-ins.ts";
import { changedRepository } from "./review-agent-setup.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { write } from "./verify-setup.ts";

async function draft(name: string, { config = "", env = {}, steps = [] as Step[] }) {
  const agents = await standIns(steps);
  write(agents.env.HOME, { ".codex/config.toml": config });
  const options = { cwd: await changedRepository(), env: { ...agents.env, ...env } };
  const result = await runInProcess(["draft", "--agent", name], options);
  const settings = agents
    .calls()
    .map(({ argv }) => parse(argv.filter((_, at) => argv[at - 1] === "--config").join("\n")));
  return { ...result, settings };
}

test("codex keeps the user's provider and sign-in, and nothing else of their settings", async () => {
  const config = `\ufeffmodel = "general"
profile = "work"
cli_auth_credentials_store = "keyring"
sandbox_mode = "danger-full-access"
[profiles.work]
model = "ours"
model_provider = "in.house"
[model_providers."in.house"]
base_url = "https://models.example.com/v1"
query_params = { api-version = "1" }
auth = { command = 'C:\\bin\\token', args = ["--for", "a \\"b\\""], timeout_ms = 5000 }
[model_providers.unused]
experimental_bearer_token = "hunter2"
[mcp_servers.files]
command = "files"
`.replaceAll("\n", "\r\n");
  const { code, settings } = await draft("codex", { config });
  expect([code, settings.length]).toEqual([0, 2]);
  for (const { features, web_search, project_doc_max_bytes, ...carried } of settings) {
    expect(carried).toEqual({
      model: "ours",
      model_provider: "in.house",
      cli_auth_credentials_store: "keyring",
      model_providers: {
        "in.house": {
          base_url: "https://models.example.com/v1",
          query_params: { "api-version": "1" },
          auth: { command: "C:\\bin\\token", args: ["--for", 'a "b"'], timeout_ms: 5000 },
        },
      },
    });
  }
});

test("codex's settings are looked for in CODEX_HOME", async () => {
  const CODEX_HOME = await tempFolder({ "config.toml": 'model_provider = "ollama"' });
  const { settings } = await draft("codex", { config: "broken", env: { CODEX_HOME } });
  expect(settings[0].model_provider).toBe("ollama");
});

const own = 'model_provider = "own"\n[model_providers.own]\n';
test.each([
  ["Use env_key.", `${own}experimental_bearer_token = "hunter2"`],
  ["Use env_http_headers.", `${own}http_headers = { Key = "hunter2" }`],
  ["password in its URL", 'openai_base_url = "https://me:hunter2@example.com"'],
  ["line 3 is not TOML", `${own}env_key = hunter2`],
  ['profile "gone"', 'profile = "gone"'],
])("codex is not run when its provider cannot be kept: %s", async (reason, config) => {
  const { code, stderr, settings } = await draft("codex", { config });
  expect([code, settings]).toEqual([2, []]);
  expect(stderr).toContain(reason);
  expect(stderr).not.toContain("hunter2");
});

test("claude's list of errors is shown", async () => {
  const errors = ["Out of credit", "Try tomorrow"];
  const result = { type: "result", subtype: "error_during_execution", is_error: true, errors };
  const steps = [{ stdout: JSON.stringify(result), exitCode: 1 }];
  expect((await draft("claude", { steps })).stderr).toContain("Out of credit; Try tomorrow");
});
