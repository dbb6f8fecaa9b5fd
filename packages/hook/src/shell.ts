/** A word for a POSIX shell, quoted if it has to be. PowerShell reads all but the last form alike. */
export function shellWord(text: string): string {
  if (/^[\w./=-]+$/.test(text)) return text;
  if (!text.includes("'")) return `'${text}'`;
  return /["$`!]|\\(?:\\|$)/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

/** A command for an agent to run, in backticks. It names this very plandiff, wherever that is. */
export function commandFor(...args: string[]): string {
  const program = process.argv.slice(1, 2);
  return `\`node ${[...program, ...args].map(shellWord).join(" ")}\``;
}
