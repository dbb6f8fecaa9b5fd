/** What a plan says will be done to a file. */
export type Verb = "create" | "modify" | "delete";

/** A file that one line of text names. */
export interface Named {
  path: string;
  verb?: Verb;
  startLine?: number;
  /** It has no verb, but the words around it suggest that it is yet to be written. */
  mayBeNew?: boolean;
  /** It may be no file at all, as a bare name in a heading, so it counts only if it is there. */
  isDoubtful?: boolean;
  /** The change may not be made, as in "(if needed)". */
  isOptional?: boolean;
}

const verbWords: [Verb, RegExp][] = [
  ["create", /\b(?:created?|new|add(?:ed)?)\b/i],
  ["modify", /\b(?:modif(?:y|ied)|edit(?:ed)?|updated?|changed?|rewrite|extend|append)\b/i],
  ["delete", /\b(?:deleted?|removed?)\b/i],
];
const action = "create|modify|edit|update|change|rewrite|extend|delete|remove|add|new";
const noun = "(?:(?:test|source|target) )?(?:file(?:s|name| path)?|path)";
/** Such as `File:`, `Modify:`, `Files to create:` and `New file:`. */
const keyword = new RegExp(
  `^(?:(?:(?:${action}|modified|changed)(?: ?(?:/|or|and) ?(?:${action}))?(?: new)?(?: ${noun})?|${noun}(?: \\d+| to (?:${action})| changed| modified)?|tests?|location)(?: \\([^()]*\\))? ?:|\\[(?:${action})\\]) *`,
  "i",
);
/** Such as `Create` and `Add to`, with no colon. */
const order = new RegExp(
  `^(?:(?:add|append) to|${action})(?: (?:the |a )?(?:new )?${noun})? +`,
  "i",
);
const move = /^(?:rename|move)(?: file)?:? `([^`]+)` (?:to|->|→) `([^`]+)`/i;
const numbering =
  /^(?:(?:step|task|phase|part|change|fix) *)?\d[\w.]{0,8}(?:[:.)]| [-–—]|(?= )) +/i;
const token = /^(?:\[`?([^\]`]+)`?\]\(([^\s]*?)\)(?=$|[\s:,.;])|`([^`]+)`|([^\s`,]+))/;
/** Words that leave it open whether a change is made. */
export const saysOptional = /\b(?:if|optional(?:ly)?|maybe|possibly|or|as needed)\b/i;
const plainSeparator = /^(?:,? and |, *| [+&] )/;
const separatorAfterRemark =
  /^(?: \((?:new|modif|edit|updat|creat|lines? )[^()]*\))?(?:,? and |[,;] *| [+&] )/i;
const lineSuffix = /(?::~?L?|#L)(\d+)(?:[-–,:+ ]+L?\d*)*$/;
/** A name with no folder may also be a member, like `user.name`, so its ending must be known. */
const fileName =
  /^(?:\.env(?:\.\w+)*|\.\w+(?:rc|ignore|attributes|config)|(?:Make|Docker|Gem|Just|Proc|Rake)file|[\w.+-]+\.(?:[cm]?[jt]sx?|jsonc?|ya?ml|toml|mdx?|txt|py|rb|rs|go|mod|java|kts?|swift|cs|c|cc|cpp|h|hpp|php|lua|exs?|dart|scala|zig|sh|ps1|sql|s?css|html|vue|svelte|astro|xml|ini|lock|gradle|proto|prisma|tf|nix))$/;

/** A line of Markdown without its emphasis, its escapes and what numbers it. */
export function plainText(line: string): string {
  return line
    .replace(/`(\[[^\]`]+\]\([^`\s]+\))`/g, "$1")
    .replace(/(`[^`]*`)|\*{2,3}|\\(?=[^\w\s])/g, (_, code = "") => code)
    .replace(/^(?:[\s>#\p{Extended_Pictographic}]|\ufe0f|\[[ xX]\] )+/u, "")
    .replace(numbering, "")
    .trim();
}

/** The verb in some words, if there is exactly one. */
export function verbOf(words: string): Verb | undefined {
  const found = verbWords.filter(([, pattern]) => pattern.test(words));
  return found.length === 1 ? found[0]?.[0] : undefined;
}

/** The files of a line that leads with `File:`, `Create` or their like. */
export function readLabel(text: string): Named[] {
  const [, from = "", to = ""] = move.exec(text) ?? [];
  const [old, next] = [readPath(from), readPath(to)];
  if (old && next) return [old, { ...next, mayBeNew: true }];
  const [withColon] = keyword.exec(text) ?? [];
  const lead = withColon ?? order.exec(text)?.[0];
  if (!lead) return [];
  const files = leadingPaths(text.slice(lead.length), withColon !== undefined);
  const verb = /^add to/i.test(lead) ? "modify" : verbOf(lead);
  // "Add `dist/x.js` to the ignore file" and "Remove `a.ts` from the index" change another file.
  const takesObject = /^(?:add(?! to)|remove|delete|new)/i.test(lead);
  if (
    takesObject &&
    !withColon &&
    !/^\s*(?:$|[(:.—–-]|with |entirely)/.test(files.at(-1)?.rest ?? "")
  )
    return [];
  // In "Remove: `a.ts:10-20`", only those lines go.
  return files.map(({ file, rest }) => {
    const isPart = file.startLine !== undefined || /^\W*lines? \d/i.test(rest);
    // So do the names in "Remove: `a.ts` (`parse`)".
    if (verb === "delete" && rest.includes("`")) return file;
    return withVerb(file, isPart && verb !== "modify" ? undefined : verb, rest);
  });
}

/** The files that a text starts with, such as an item in a list of files. */
export function readItem(text: string, verb?: Verb): Named[] {
  return leadingPaths(text).map(({ file, rest }) => withVerb(file, verb, rest));
}

/** The file of a line that is only a path, or perhaps a path and a remark in brackets. */
export function readCaption(text: string): Named[] {
  return /^\s*(?:\([^()]*\))?:?$/.test(leadingPaths(text).at(-1)?.rest ?? "") ? readItem(text) : [];
}

/** Each file that a text mentions anywhere. */
export function mentionedFiles(text: string): Named[] {
  return [...text.matchAll(/\[[^\]]+\]\(\S+\)|`[^`]+`|[^\s`(]\S*/g)].flatMap(([word]) =>
    leadingPaths(word.replace(/^([^`[][^(]*)\)[:.]?$/, "$1")).map(({ file }) => file),
  );
}

/** Reads a path, with any line numbers after it. */
export function readPath(written: string): Named | undefined {
  const [suffix = "", line] = lineSuffix.exec(written) ?? [];
  const path = written.slice(0, written.length - suffix.length).replace(/^\.\//, "");
  const name = path.slice(path.lastIndexOf("/") + 1);
  const isPlain =
    /^[\p{L}\p{N}_.@$+~()[\]/-]+$/u.test(path) && !/\.\.\.[/.]|\/\/|^[~$@]|^\w+\.js\/\w/.test(path);
  const isFile = fileName.test(name) || (path.includes("/") && /\.[a-z][a-z\d]{0,9}$/.test(name));
  const isProduct = /^(?:Node|Next|Vue|Nuxt|Three|Chart|Express|React|D3)\.js$/.test(path);
  if (!isPlain || !isFile || isProduct) return undefined;
  return { path, ...(line && { startLine: Number(line) }) };
}

/** A remark such as "(new file)" gives the verb, if the lead has none. */
function withVerb(file: Named, lead: Verb | undefined, rest: string): Named {
  const [, remark = ""] = /^\s*(?:[-–—:] *)?[([]?(\w+(?: file)?)(?:[)\]]|$)/.exec(rest) ?? [];
  const verb = lead ?? verbOf(remark);
  return { ...file, verb, isOptional: saysOptional.test(rest) };
}

/** After `File:` and its like, any code with a slash in it is a path, as that of a script is. */
function leadingPaths(text: string, isCertain = false): { file: Named; rest: string }[] {
  const found: { file: Named; rest: string }[] = [];
  for (let next = text; ; ) {
    const [whole = "", label, target = "", code, bare = ""] = token.exec(next) ?? [];
    const linked = label && readPath(target.replace(/^file:\/\/|^(?:\.\.\/)+/, ""));
    const script = isCertain &&
      code &&
      /^[\w.-]+(?:\/[\w-]+)+$/.test(code) && { path: code, isDoubtful: true };
    const file = linked || readPath(label ?? code ?? bare.replace(/[:.;]$/, "")) || script;
    if (!file) return found;
    const rest = next.slice(whole.length);
    found.push({ file, rest });
    const [separator] = (isCertain ? separatorAfterRemark : plainSeparator).exec(rest) ?? [];
    if (!separator) return found;
    next = rest.slice(separator.length);
  }
}
