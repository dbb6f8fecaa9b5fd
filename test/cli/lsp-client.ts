import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { CompletionItemKind, createProtocolConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { cliPath } from "./run-cli.ts";

const everything = {
  workspace: { inlayHint: { refreshSupport: true }, workspaceEdit: { documentChanges: true } },
  textDocument: {
    publishDiagnostics: { versionSupport: true, codeDescriptionSupport: true },
    hover: { contentFormat: ["markdown", "plaintext"] },
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "source"] } },
      isPreferredSupport: true,
    },
    completion: {
      completionItem: { snippetSupport: true },
      completionItemKind: { valueSet: Object.values(CompletionItemKind) },
    },
  },
};

/** Starts the built language server, and speaks to it as an editor does. */
export async function startEditor({
  args = [],
  workspace = undefined,
  env = {},
  capabilities = everything,
} = {}) {
  const child = spawn(process.execPath, [cliPath, "lsp", "--stdio", ...args], {
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const published = [];
  let refreshes = 0;
  connection.onNotification("textDocument/publishDiagnostics", (params) => {
    published.push(params);
  });
  connection.onRequest("workspace/inlayHint/refresh", () => void refreshes++);
  connection.listen();
  const server = await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: workspace ? pathToFileURL(workspace).href : null,
    capabilities,
  });
  await connection.sendNotification("initialized", {});

  function open(folder, name, text) {
    const uri = pathToFileURL(join(folder, name)).href;
    const document = TextDocument.create(uri, "mdx", 1, text);
    const notify = (method, params = {}, more = {}) =>
      connection.sendNotification(`textDocument/${method}`, {
        textDocument: { uri, ...more },
        ...params,
      });
    const request = (method, params) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...params });
    const history = () => published.filter((params) => params.uri === uri);
    const whole = { start: { line: 0, character: 0 }, end: { line: 100_000, character: 0 } };
    /** The position just after the first occurrence of some text. */
    const after = (part) => {
      expect(document.getText()).toContain(part);
      return document.positionAt(document.getText().indexOf(part) + part.length);
    };
    const change = (contentChanges) => {
      TextDocument.update(document, contentChanges, document.version + 1);
      void notify("didChange", { contentChanges }, { version: document.version });
    };
    void notify("didOpen", {}, { languageId: "mdx", version: 1, text });

    return {
      document,
      history,
      after,
      request,
      save: () => notify("didSave"),
      close: () => notify("didClose"),
      replace(from, to) {
        const end = after(from);
        const start = document.positionAt(document.offsetAt(end) - from.length);
        change([{ range: { start, end }, text: to }]);
      },
      apply: (edits) => change([{ text: TextDocument.applyEdits(document, edits) }]),
      states: () => request("inlayHint", { range: whole }),
      actions: (context = {}, range = whole) =>
        request("codeAction", { range, context: { diagnostics: [], ...context } }),
      /** The diagnostics of the text as it is. The answer to a request comes after them. */
      async diagnostics() {
        await request("inlayHint", { range: whole });
        return history().at(-1)?.diagnostics;
      },
    };
  }

  async function stop() {
    const exited = once(child, "exit");
    await connection.sendRequest("shutdown");
    await connection.sendNotification("exit");
    expect(await exited).toEqual([0, null]);
  }

  return { open, stop, offers: server.capabilities, refreshes: () => refreshes };
}
