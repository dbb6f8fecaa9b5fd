const escapeLetters = 'abtnvfr"\\';
const escapedCharacters = '\x07\b\t\n\v\f\r"\\';

/** Undoes git's C-style quoting, in which octal escapes stand for UTF-8 bytes. */
export function unquotePath(text: string): string {
  if (text.length < 2 || !text.startsWith('"') || !text.endsWith('"')) return text;
  return text.slice(1, -1).replace(/(?:\\[0-7]{3})+|\\(.)/gs, (run, letter?: string) => {
    if (letter) return escapedCharacters[escapeLetters.indexOf(letter)] ?? letter;
    const bytes = run
      .split("\\")
      .slice(1)
      .map((octal) => Number.parseInt(octal, 8));
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(bytes));
  });
}

/** Quotes a path as git does under `core.quotePath=false`. */
export function quotePath(path: string): string {
  const escaped = path.replace(/["\\]|[^ -~\u0080-\uffff]/g, (character) => {
    const letter = escapeLetters[escapedCharacters.indexOf(character)];
    return `\\${letter ?? character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  });
  // Git leaves a folder name that ends in a space bare, and then cannot read its own header.
  return escaped === path && !path.includes(" /") ? path : `"${escaped}"`;
}
