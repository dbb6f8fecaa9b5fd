import { fstatSync, writeFileSync } from "node:fs";
import { styleText } from "node:util";
import { replaceHidden, revealHidden } from "@plandiff/core";
import { asUsageError, exitCodes } from "./exit.ts";

/** Styles text, or leaves it plain where colour is not wanted. */
export type Paint = (style: Parameters<typeof styleText>[0], text: string) => string;

/** The way to style text for a stream: in colour on a terminal, unless the environment objects. */
export function paintFor(stream: NodeJS.WriteStream): Paint {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR
    ? FORCE_COLOR !== "0" && FORCE_COLOR !== "false"
    : stream.isTTY && TERM !== "dumb";
  if (NO_COLOR || !wanted) return (_style, text) => text;
  return (style, text) => styleText(style, text, { validateStream: false });
}

// GitHub Actions, Azure Pipelines and TeamCity obey `##[`, `##vso[` and `##teamcity[` anywhere in a line.
const commandBracket = /(?<=##(?:vso|teamcity)?)\[/gi;
// GitHub Actions also obeys a line that starts with `::`, however far it is indented.
const commandColon = /^(\s*):(?=:)/;

/** Text from a file, made safe to print in a terminal or a CI log after other text on its line. */
export function printableSource(text: string): string {
  return revealHidden(text).replace(commandBracket, "<U+005B>");
}

/** Text from a file or a file name, made safe to print as one line, or anywhere in one. */
export function printable(text: string): string {
  return printableSource(text)
    .replaceAll("\n", "<U+000A>")
    .replaceAll("\t", "⇥")
    .replace(commandColon, "$1<U+003A>");
}

/** JSON that is safe to print: `JSON.stringify` alone lets hidden characters and CI commands through. */
export function printableJson(value: unknown): string {
  const json = replaceHidden(JSON.stringify(value, undefined, 2), (character) =>
    // JSON escapes each half of a surrogate pair.
    character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
  return `${json.replace(commandBracket, "\\u005b")}\n`;
}

/** Tells the user on standard error what went wrong. */
export function printError(message: string): void {
  process.stderr.write(`${paintFor(process.stderr)("red", "error:")} ${printable(message)}\n`);
}

/** Tells the user on standard error what may be wrong. */
export function printWarning(message: string): void {
  process.stderr.write(`${paintFor(process.stderr)("yellow", "warning:")} ${printable(message)}\n`);
}

/** Makes a closed pipe harmless, and any other failure to print an error without a stack. */
export function watchOutput(): void {
  for (const stream of [process.stdout, process.stderr]) {
    if (fstatSync(stream.fd).isFile()) completeShortWrites(stream);
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EPIPE") return;
      if (stream === process.stdout) {
        printError(asUsageError(error, "write to standard output").message);
      }
      process.once("exit", () => {
        process.exitCode = exitCodes.usage;
      });
    });
  }
}

/**
 * Node writes each chunk to a redirected stream with one system call, and ignores how much of it was
 * written. `writeFileSync` goes on with the rest, so a full disk becomes an error.
 */
function completeShortWrites(stream: NodeJS.WriteStream & { fd: number }): void {
  stream._write = (chunk: Buffer, _encoding, done) => {
    try {
      writeFileSync(stream.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}
