import { isLanguage } from "./tokenizer.ts";

/** File names and extensions that the tokenizer does not know by that name. */
const aliases = new Map(
  Object.entries({
    bash: "bashrc bash_profile zshrc profile envrc ksh",
    cmake: "cmakelists.txt",
    groovy: "jenkinsfile",
    html: "xhtml",
    ini: "cfg conf editorconfig gitconfig npmrc",
    json: "babelrc eslintrc prettierrc ipynb webmanifest geojson",
    make: "gnumakefile",
    python: "pyi pyw bzl bazel",
    ruby: "gemfile rakefile podfile vagrantfile rake gemspec",
    toml: "cargo.lock poetry.lock uv.lock pipfile",
    xml: "plist csproj props xaml rss",
  }).flatMap(([language, names]) => names.split(" ").map((name) => [name, language])),
);

/** File name prefixes that determine the language, as in `Dockerfile.dev` and `.env.local`. */
const leadingNames = /^(?:(dockerfile|containerfile|makefile|justfile|codeowners)|\.(env))(?:\.|$)/;

/** The language by this name, if there is a grammar for it. */
export function namedLanguage(name: string): string | undefined {
  const lower = name.toLowerCase();
  return aliases.get(lower) ?? (isLanguage(lower) ? lower : undefined);
}

/** The language of a file, from its name. */
export function fileLanguage(path: string): string | undefined {
  const name = path
    .slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1)
    .toLowerCase();
  const dot = name.lastIndexOf(".");
  const leading = leadingNames.exec(name);
  return (
    aliases.get(name) ??
    (dot < 0 ? undefined : namedLanguage(name.slice(dot + 1))) ??
    leading?.[1] ??
    leading?.[2]
  );
}
