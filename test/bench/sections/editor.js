import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver/node";
import { commitFolder } from "../git.js";
import { local, node, race, time } from "../measure.js";
import { releaseDiffs, releasePair } from "../releases.js";
import { planOf, small } from "../workloads.js";

const cli = local("../../dist/cli.js");

/** As many of rxjs's small diffs as make a plan of 50 KB. */
function plan() {
  const own = new Set(releaseDiffs("rxjs").map(({ text }) => text));
  const diffs = small.filter(({ text }) => own.has(text));
  // Without git's headers, `file` alone says which file a diff is about.
  const headers = /^diff --git .*\n(?:(?!@@).*\n)*/gm;
  const textOf = (count) => planOf(diffs.slice(0, count)).text.replace(headers, "");
  return textOf(diffs.findIndex((_, count) => textOf(count).length >= 50_000));
}

/** Opens a plan in the language server. `type` resolves to the diagnostics that follow a key. */
async function openInServer(path, text) {
  const child = spawn(process.execPath, [cli, "lsp", "--stdio"]);
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const uri = pathToFileURL(path).href;
  let version = 1;
  let answer;
  const send = (method, params) =>
    new Promise((resolve) => {
      answer = resolve;
      connection.sendNotification(`textDocument/${method}`, params);
    });
  connection.onNotification("textDocument/publishDiagnostics", (params) => {
    if (params.version === version) answer(params.diagnostics);
  });
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: null,
    capabilities: { textDocument: { publishDiagnostics: { versionSupport: true } } },
  });
  await send("didOpen", { textDocument: { uri, languageId: "mdx", version, text } });
  return {
    type: (position, key) =>
      send("didChange", {
        textDocument: { uri, version: ++version },
        contentChanges: [{ range: { start: position, end: position }, text: key }],
      }),
    close: () => child.kill() && once(child, "exit"),
  };
}

export async function* rows() {
  const repo = mkdtempSync(join(tmpdir(), "plandiff-bench-"));
  cpSync(releasePair("rxjs")[0], join(repo, "bench"), { recursive: true });
  const text = plan();
  writeFileSync(join(repo, "plan.mdx"), text);
  commitFolder(repo);
  // The server reads a file twice if it is under two seconds old, which a project's files are not.
  await setTimeout(2500);

  const lines = text.split("\n");
  // Each case types a key just after a pattern, and must get this error first.
  const cases = [
    ["in prose", /^This file/, "x", undefined],
    ["that makes a conflict", /^- +\w/, "x", "conflict"],
    ["in a `file` path", /^<CodeDiff file="bench\//, "x", "conflict"],
    ["that breaks the MDX", /^<CodeDiff /, "=", "mdx-syntax"],
  ];
  for (const [name, pattern, key, error] of cases) {
    const line = lines.findIndex((each) => pattern.test(each));
    const position = { line, character: pattern.exec(lines[line])[0].length };
    const server = await openInServer(join(repo, "plan.mdx"), text);
    const keystroke = async () => {
      const found = await server.type(position, key);
      if (found.find(({ severity }) => severity === 1)?.code !== error) {
        throw new Error(`Unexpected diagnostics: ${JSON.stringify(found)}`);
      }
    };
    const cold = () => node([cli, "verify", "plan.mdx"], { cwd: repo });
    const [ours, theirs] = await race([keystroke, cold], 21);
    await server.close();
    yield {
      measure: `lsp: a keystroke ${name}, in a plan of ${Math.round(text.length / 1000)} KB and ${text.split("<CodeDiff").length - 1} diffs`,
      ours: time(ours),
      theirs: `a cold \`verify\`: ${time(theirs)}`,
      result: `${(ours / theirs).toFixed(2)}× the time`,
      target: "0.2×",
      met: ours / theirs <= 0.2,
    };
  }
  rmSync(repo, { recursive: true });
}
