import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type ExtensionContext, type TextDocument, window, workspace } from "vscode";
import { LanguageClient, type ServerOptions, TransportKind } from "vscode-languageclient/node";
import which from "which";

let client: LanguageClient | undefined;

/** Starts `plandiff lsp`. The manifest keeps VS Code from calling this in an untrusted workspace. */
export async function activate(context: ExtensionContext): Promise<void> {
  const server = findServer();
  if (!server) return warnAtFirstPlan(context);
  client = new LanguageClient("plandiff", server, {
    documentSelector: [{ scheme: "file", pattern: "**/*.{md,mdx}" }],
  });
  await client.start();
}

/** Stops the server. */
export async function deactivate(): Promise<void> {
  await client?.stop();
}

/** The project's own plandiff, which agrees with its CI, or else the one on the PATH. */
function findServer(): ServerOptions | undefined {
  const transport = TransportKind.stdio;
  const [module] = (workspace.workspaceFolders ?? []).flatMap(
    ({ uri }) => findInstalled(uri.fsPath) ?? [],
  );
  if (module) return { module, args: ["lsp"], transport };
  // On Windows, npm installs a command as a batch file, which only a shell can run.
  const options = { shell: process.platform === "win32" };
  const isOnPath = which.sync("plandiff", { nothrow: true });
  return isOnPath ? { command: "plandiff", args: ["lsp"], transport, options } : undefined;
}

function findInstalled(folder: string): string | undefined {
  const cli = join(folder, "node_modules/plandiff/dist/cli.js");
  if (existsSync(cli)) return cli;
  return dirname(folder) === folder ? undefined : findInstalled(dirname(folder));
}

/** Any Markdown file activates the extension, so a project with no plans must hear nothing. */
function warnAtFirstPlan(context: ExtensionContext): void {
  const looksLikePlan = (document: TextDocument): boolean =>
    /\.mdx?$/i.test(document.fileName) &&
    /^<(?:CodeDiff|CodeSnippet|FileChanges)\b|^(?:`{3,}|~{3,})(?:diff .*\bfile=|files\b)/m.test(
      document.getText(),
    );
  const listener = workspace.onDidOpenTextDocument(warnIfPlan);
  context.subscriptions.push(listener);
  workspace.textDocuments.some(warnIfPlan);

  function warnIfPlan(document: TextDocument): boolean {
    if (!looksLikePlan(document)) return false;
    listener.dispose();
    void window.showWarningMessage(
      "Plans are not checked, because plandiff is neither in this project nor on the PATH. Install it, then reload the window.",
    );
    return true;
  }
}
