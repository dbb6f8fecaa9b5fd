// Each function leaves out of an answer what the client has not declared that it understands.
import {
  type ClientCapabilities,
  type CodeAction,
  type CompletionItem,
  CompletionItemKind,
  type Diagnostic,
  type PublishDiagnosticsParams,
  TextDocumentEdit,
  TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver/node";

/** A document's diagnostics, with a version and links to the rules if the client takes them. */
export function fitDiagnostics(
  client: ClientCapabilities,
  { uri, version, diagnostics }: PublishDiagnosticsParams,
): PublishDiagnosticsParams {
  return {
    uri,
    version: client.textDocument?.publishDiagnostics?.versionSupport ? version : undefined,
    diagnostics: diagnostics.map((each) => fitDiagnostic(client, each)),
  };
}

function fitDiagnostic(client: ClientCapabilities, diagnostic: Diagnostic): Diagnostic {
  const hasLinks = client.textDocument?.publishDiagnostics?.codeDescriptionSupport;
  return hasLinks ? diagnostic : { ...diagnostic, codeDescription: undefined };
}

/** An action, for a client that takes actions with edits at all. */
export function fitAction(client: ClientCapabilities, action: CodeAction): CodeAction {
  const { diagnostics, isPreferred, edit } = action;
  return {
    ...action,
    diagnostics: diagnostics?.map((each) => fitDiagnostic(client, each)),
    isPreferred: client.textDocument?.codeAction?.isPreferredSupport ? isPreferred : undefined,
    edit: client.workspace?.workspaceEdit?.documentChanges ? edit : edit && withoutVersions(edit),
  };
}

function withoutVersions({ documentChanges = [] }: WorkspaceEdit): WorkspaceEdit {
  const changes = documentChanges
    .filter(TextDocumentEdit.is)
    .map(({ textDocument, edits }) => [textDocument.uri, edits.filter(TextEdit.is)]);
  return { changes: Object.fromEntries(changes) };
}

/** A client that lists no kinds of completion knows only those of the protocol's first version. */
export function fitCompletion(client: ClientCapabilities, item: CompletionItem): CompletionItem {
  const listed = client.textDocument?.completion?.completionItemKind?.valueSet;
  const { kind } = item;
  const isKnown = kind && (listed ? listed.includes(kind) : kind <= CompletionItemKind.Reference);
  return isKnown ? item : { ...item, kind: undefined };
}
