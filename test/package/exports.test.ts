import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { fixturesFolder } from "../fixtures.ts";
import { checkout } from "./working-tree.ts";

const manifest = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));

/** The names that a built module's declarations export, values apart from types. */
function declaredNames(module: string): { values: string[]; types: string[] } {
  const path = module.replace(/\.js$/, ".d.ts");
  const program = ts.createProgram([path], { noLib: true, noResolve: true, types: [] });
  const checker = program.getTypeChecker();
  const symbols = checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(path)),
  );
  const isType = (symbol) => symbol.declarations.some(ts.isTypeOnlyExportDeclaration);
  const names = (chosen) => chosen.map(({ name }) => name).sort();
  return {
    values: names(symbols.filter((symbol) => !isType(symbol))),
    types: names(symbols.filter(isType)),
  };
}

test("the entry points and their names are those of the snapshot", async () => {
  const surface = { bin: Object.keys(manifest.bin) };
  for (const [entry, target] of Object.entries<string>(manifest.exports)) {
    const specifier = manifest.name + entry.slice(1);
    if (!target.endsWith(".js")) {
      surface[specifier] = "file";
      continue;
    }
    const module = join(checkout, target);
    const declared = declaredNames(module);
    const atRuntime = Object.keys(await import(pathToFileURL(module).href)).sort();
    expect(declared.values, specifier).toEqual(atRuntime);
    surface[specifier] = declared;
  }

  await expect(stringify(surface)).toMatchFileSnapshot("exports.yaml");
});

test.each(["release-1", "release-2"])("the snapshot has every name of %s", (release) => {
  const released = readFileSync(join(fixturesFolder, release, "exports.yaml"), "utf8");
  const today = parse(readFileSync(new URL("exports.yaml", import.meta.url), "utf8"));
  const orMore = (_key, value) => (Array.isArray(value) ? expect.arrayContaining(value) : value);

  expect(today).toMatchObject(parse(released, orMore));
});
