import { dirname, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { findGitRoot } from "@plandiff/system";
import {
  type ClientCapabilities,
  createConnection,
  type Diagnostic,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Analysis } from "./analysis.ts";
import { definition, states } from "./blocks.ts";
import { fitAction, fitCompletion, fitDiagnostics } from "./client.ts";
import { codeActionKinds, codeActions } from "./code-actions.ts";
import { completions, triggerCharacters } from "./completion.ts";
import { diagnostics, hover, notVerified } from "./diagnostics.ts";
import { type OpenDocument, openDocument } from "./open-document.ts";

const capabilities: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters },
  definitionProvider: true,
  hoverProvider: true,
  inlayHintProvider: true,
};

/**
 * Serves an editor on standard input and output, until it leaves. `repo` is the folder that the
 * paths of every plan start from.
 */
export function startLanguageServer({ repo }: { repo?: string }): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const opened = new Map<string, OpenDocument>();
  /** The documents whose diagnostics the editor shows. It hears nothing about any other. */
  const plans = new Set<string>();
  let client: ClientCapabilities = {};
  let workspaces: string[] = [];

  // Any other client takes only commands, which the server has none of.
  const hasActions = (): boolean => !!client.textDocument?.codeAction?.codeActionLiteralSupport;

  connection.onInitialize((params) => {
    client = params.capabilities;
    const uris = params.workspaceFolders?.map(({ uri }) => uri) ?? [params.rootUri ?? ""];
    workspaces = uris.flatMap((uri) => pathOf(uri) ?? []);
    const codeActionProvider = hasActions() && { codeActionKinds };
    return {
      capabilities: { ...capabilities, codeActionProvider },
      serverInfo: { name: "plandiff" },
    };
  });

  function publish({ uri, version }: TextDocument, found: Diagnostic[] | undefined): void {
    if (found) plans.add(uri);
    else if (!plans.delete(uri)) return;
    void connection.sendDiagnostics(
      fitDiagnostics(client, { uri, version, diagnostics: found ?? [] }),
    );
  }

  documents.onDidChangeContent(({ document }) => {
    const known = opened.get(document.uri);
    const path = pathOf(document.uri);
    if (known || path === undefined) return known?.edited();
    let shownVersion: number | undefined;
    const open = openDocument(document, {
      path,
      repo: resolve(repo ?? repoOf(path, workspaces)),
      onAnalysis(analysis) {
        publish(document, analysis && diagnostics(analysis));
        // After an edit the editor asks for the states again, but it cannot know of other changes.
        if (analysis && shownVersion === document.version) refreshStates();
        shownVersion = document.version;
      },
      onError(error) {
        connection.console.error((error instanceof Error && error.stack) || `${error}`);
        publish(document, [notVerified(`${error}`)]);
      },
    });
    opened.set(document.uri, open);
  });
  documents.onDidSave(({ document }) => opened.get(document.uri)?.saved());
  documents.onDidClose(({ document }) => {
    opened.get(document.uri)?.close();
    opened.delete(document.uri);
    publish(document, undefined);
  });

  function refreshStates(): void {
    if (!client.workspace?.inlayHint?.refreshSupport) return;
    connection.languages.inlayHint.refresh().catch((error) => connection.console.warn(`${error}`));
  }

  /** Answers a request from the analysis of its document, or with nothing if that is no plan. */
  function answer<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    handle: (analysis: Analysis, params: Params) => Result | Promise<Result>,
  ): (params: Params) => Promise<Result | undefined> {
    return async (params) => {
      const analysis = await opened.get(params.textDocument.uri)?.analysis();
      return analysis && handle(analysis, params);
    };
  }

  connection.onCodeAction(
    answer(async (analysis, params) => {
      const actions = hasActions() ? await codeActions(analysis, params) : [];
      return actions.map((action) => fitAction(client, action));
    }),
  );
  connection.onDefinition(answer(definition));
  connection.onHover(
    answer((analysis, params) =>
      hover(analysis, params, client.textDocument?.hover?.contentFormat),
    ),
  );
  connection.languages.inlayHint.on(answer(states));
  // The user types on while this is answered, and the editor narrows the list by itself.
  connection.onCompletion(async (params) => {
    const checked = await opened.get(params.textDocument.uri)?.check();
    const hasSnippets = client.textDocument?.completion?.completionItem?.snippetSupport ?? false;
    const items = checked && (await completions(checked, params, hasSnippets));
    return items?.map((item) => fitCompletion(client, item));
  });

  documents.listen(connection);
  connection.listen();
}

function pathOf(uri: string): string | undefined {
  return uri.startsWith("file:") ? resolve(fileURLToPath(uri)) : undefined;
}

/** A plan's own repository. For one outside git, the workspace stands for the working directory. */
function repoOf(path: string, workspaces: readonly string[]): string {
  const workspace = workspaces.find((folder) => path.startsWith(folder + sep)) ?? workspaces[0];
  const folder = workspace ?? dirname(path);
  return findGitRoot(dirname(path)) ?? findGitRoot(folder) ?? folder;
}
