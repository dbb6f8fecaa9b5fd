import { shellWord } from "../shell.ts";

/**
 * What a hook runs. It looks for plandiff in the checkout, then in the main checkout, since a new
 * worktree has no `node_modules`, and then on the PATH. It never uses npx, which is slow and looks in
 * the registry for what is missing. Exit code 2 would block the agent, so every failure becomes 1.
 */
export interface Commands {
  command: string;
  commandWindows?: string;
}

/** Claude Code uses a POSIX shell. Other agents read its settings, and do not set its variable. */
export function claudeCommands(program: string): Commands {
  return { command: `cd "\${CLAUDE_PROJECT_DIR:-.}"; ${posixScript(program)}` };
}

/** Codex uses the user's own shell, which may be fish, and on Windows is PowerShell 5.1 or later. */
export function codexCommands(program: string): Commands {
  // Of npm's launchers, the `.ps1` needs an execution policy and recodes standard input.
  const path = `'/${program.replaceAll("'", "''")}.cmd'`;
  const commandWindows = [
    "[Console]::OutputEncoding = [Text.UTF8Encoding]::new()",
    "$roots = (git rev-parse --show-toplevel), ((git rev-parse --git-common-dir) + '/..')",
    `$found = @($roots | ForEach-Object { $_ + ${path} } | Where-Object { Test-Path -LiteralPath $_ })`,
    "$plandiff = ($found + 'plandiff.cmd')[0]",
    "& $plandiff hook",
    "if (-not $?) { exit 1 }",
  ].join("; ");
  return { command: `/bin/sh -c ${shellWord(posixScript(program))}`, commandWindows };
}

/** Whether a command runs `plandiff hook`, however the user has written it. */
export function isHookCommand(command: unknown): boolean {
  return typeof command === "string" && /plandiff\S* hook\b/.test(command);
}

/** Whether a command is one that an earlier `init` wrote, which looks in one place only. */
export function isOutdated(command: unknown): boolean {
  const written =
    /^(?:"\$(?:CLAUDE_PROJECT_DIR|\(git rev-parse --show-toplevel\))"\/.*node_modules\/\.bin\/)?plandiff'? hook \|\| exit 1$/;
  return typeof command === "string" && written.test(command);
}

function posixScript(program: string): string {
  const roots = ['"$(git rev-parse --show-toplevel)"', '"$(git rev-parse --git-common-dir)"/..'];
  const places = roots.map((root) => `${root}/${shellWord(program)}`).join(" ");
  return `for plandiff in ${places} plandiff; do [ -x "$plandiff" ] && break; done; "$plandiff" hook || exit 1`;
}
