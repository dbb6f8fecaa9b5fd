import { type Command, Option } from "commander";

/** The flags that say what to compare. They mean the same for every command. */
export interface TargetOptions {
  repo?: string;
  worktree?: true;
  base?: string;
  head?: string;
  branch?: string;
  pr?: string;
  remote?: string;
  cacheDir?: string;
  baseline?: string;
  final?: string;
  ignore?: string[];
  patch?: string;
}

const flags = {
  "--worktree": "HEAD with the working tree, untracked files included (the default)",
  "--base <ref>": "that commit with the working tree; with --branch, the branch to merge into",
  "--head <ref>": "with --base: two commits",
  "--branch <name>": "a remote branch with its merge base",
  "--pr <number>": "a pull request with its merge base, through gh",
  "--remote <name>": "the remote of --branch or --pr (default: origin)",
  "--cache-dir <dir>": "where --branch and --pr fetch to (default: your cache folder)",
  "--repo <dir>": "the repository (default: the one that you are in)",
  "--baseline <dir>": "with --final: two folders, without git",
  "--final <dir>": "the folder after the change",
  "--ignore <pattern>": "with two folders: leave out what matches, as in .gitignore (repeatable)",
  "--patch <file>": "an existing patch, or - for standard input",
};

/** Gathers the values of an option that may be given many times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Adds the target flags to a command. */
export function addTargetOptions(command: Command): Command {
  for (const [flag, description] of Object.entries(flags)) {
    const option = new Option(flag, description).helpGroup("What to compare:");
    command.addOption(option.long === "--ignore" ? option.argParser(collect) : option);
  }
  return command;
}

/** The names of the target flags that were given, such as `--base`. */
export function givenTargetFlags(options: TargetOptions): string[] {
  return givenTargetNames(options).map((name) => `--${name}`);
}

/** The names of those flags, without their dashes. */
export function givenTargetNames(options: TargetOptions): string[] {
  return Object.keys(flags)
    .map((flag) => new Option(flag))
    .filter((option) => options[option.attributeName() as keyof TargetOptions] !== undefined)
    .map((option) => option.name());
}
