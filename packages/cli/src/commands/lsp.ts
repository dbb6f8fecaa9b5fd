import { type Command, Option } from "commander";

/** Adds `plandiff lsp`. */
export function addLsp(program: Command): void {
  program
    .command("lsp")
    .description("run the language server, for an editor")
    .requiredOption("--stdio", "speak the protocol on standard input and output")
    .option("--repo <dir>", "the folder that paths start from (default: each plan's repository)")
    // Editors add this by themselves, and vscode-languageserver reads it.
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .addHelpText(
      "after",
      `
Examples:
  plandiff lsp --stdio`,
    )
    .action(async ({ repo }: { repo?: string }) => {
      const { startLanguageServer } = await import("@plandiff/editor");
      startLanguageServer({ repo });
    });
}
