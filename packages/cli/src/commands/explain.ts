import type { Command } from "commander";

/** Adds `plandiff explain`. */
export function addExplain(program: Command): void {
  program
    .command("explain")
    .description("describe a rule, with a bad and a good example")
    .argument("[rule]", "the rule that a problem names (default: list every rule)")
    .addHelpText(
      "after",
      `
Examples:
  plandiff explain
  plandiff explain hunk-count`,
    )
    .action(async (rule: string | undefined) => {
      const { explain } = await import("../actions/explain.ts");
      explain(rule);
    });
}
