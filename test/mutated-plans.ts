import fc from "fast-check";
import { caseFixtures, ruleFixtures } from "./fixtures.ts";

const pieces = [
  ...[
    "\n",
    "\n\n",
    " ",
    "  ",
    "    ",
    "\t",
    "\r",
    "\r\n",
    "\0",
    "\f",
    "\u00a0",
    "\u2028",
    "\ufeff",
  ],
  ...[
    "😀",
    "é",
    "漢",
    "\\",
    "\\\n",
    "  \n",
    "&amp;",
    "&#10;",
    "&#0;",
    "&nope;",
    "&copy",
    '"',
    "'",
    "=",
  ],
  ...[
    "> ",
    ">",
    "- ",
    "-",
    "* ",
    "1. ",
    "2) ",
    "- [ ] ",
    "- [x] ",
    "# ",
    " #",
    "\n---\n",
    "\n===\n",
    "+++\n",
  ],
  ...[
    "```",
    "~~~",
    "\n```\n",
    "\n```js a\n",
    "`",
    "``",
    "`a`",
    "*",
    "**",
    "_",
    "~",
    "~~",
    "*a*",
    "**a**",
  ],
  ...[
    "[",
    "]",
    "(",
    ")",
    "!",
    "[a](b)",
    '[a](<b> "c")',
    "![a](b)",
    "[a]",
    "[^a]",
    "\n[^a]: b\n",
    "\n[a]: b\n",
  ],
  ...[
    "|",
    "\n| a | b |\n| - | :-: |\n| c | d |\n",
    "www.a.bc",
    "https://a.bc/d",
    "a@b.cd",
    "$a$",
    ":a",
    ":::a\n",
  ],
  ...[
    "{",
    "}",
    "{a}",
    "{a b}",
    "{}",
    "{...a}",
    "{/* a */}",
    "{/* a\n\nb */}",
    "{`\n\n`}",
    "{a as B}",
    "\\{",
  ],
  ...['\nimport a from "a"\n', "\nexport const a = 1\n", "import ", "export ", "\nimport a\n"],
  ...[
    "<",
    "</",
    "/",
    "/>",
    "<a>",
    "</a>",
    "<a />",
    "<>",
    "</>",
    "<b>a</b>",
    "<a.b c:d />",
    "<!-- a -->",
    "<a@b.cd>",
  ],
  ...[
    " a",
    ' a="b"',
    " a={1}",
    "<div>\n",
    "</div>\n",
    "\n\n- </div>\n",
    "\n> </div>\n",
    "{/*\n\ta */}",
    "</CodeDiff>",
    '<CodeDiff file="a">',
    "</Annotation>",
  ],
  ...['<Annotation lines="1">', '<Annotation lines="1">a</Annotation>', "a", "a b"],
];

const prefixed = (text: string, first: string, rest = first): string =>
  first + text.replace(/\n(?=.)/gs, `\n${rest}`);

const wrappers: ((text: string) => string)[] = [
  (text) => prefixed(text, "> "),
  (text) => prefixed(text, "- ", "  "),
  (text) => prefixed(text, "1. a\n\n   ", "   "),
  (text) => prefixed(text, "-\t", "\t"),
  (text) => prefixed(text, "  "),
  (text) => prefixed(text, "[^a]: ", "    "),
  (text) => `<div>\n${text}</div>\n`,
  (text) => `---\ntitle: a\n---\n${text}`,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => text.replaceAll("\n\n", "\n"),
  (text) => text.trimEnd(),
];

const piece = fc.constantFrom(...pieces);
const fixture = fc.constantFrom(
  ...[...ruleFixtures(), ...caseFixtures()]
    .filter(({ file, source }) => source.length < 800 && !file.includes("/limit/"))
    .map(({ source }) => source),
);
const prose = fc.array(piece, { maxLength: 10 }).map((parts) => `${parts.join("")}\n`);

const insertion = fc
  .tuple(fc.noBias(fc.nat(9999)), fc.constantFrom(/^/gm, /$/gm, /(?:)/gu), fc.nat(2), piece)
  .map(([where, places, removed, text]) => (source: string): string => {
    const offsets = Array.from(source.matchAll(places), (match) => match.index);
    const at = offsets[where % offsets.length] ?? 0;
    return source.slice(0, at) + text + [...source.slice(at)].slice(removed >> 1).join("");
  });

/** Fixtures and scraps of prose, joined, put into containers and sprinkled with syntax. */
export const mutatedPlan: fc.Arbitrary<string> = fc
  .tuple(
    fc.array(fc.oneof(fixture, prose, prose), { minLength: 1, maxLength: 2 }),
    fc.array(fc.oneof(insertion, insertion, fc.constantFrom(...wrappers)), { maxLength: 4 }),
  )
  .map(([parts, changes]) => changes.reduce((text, change) => change(text), parts.join("\n")));

const validPlan = fc.constantFrom(
  ...caseFixtures()
    .filter(({ source, totals }) => totals && source.length < 800)
    .map(({ source }) => source),
);

const tagWrappers = [
  ..."details section table td span summary figure a Tabs my-tabs".split(" "),
  ..."template script style noscript rp h1 pre img input".split(" "),
].map((tag) => (text: string) => `<${tag}>\n\n${text}\n\n</${tag}>\n`);

const blockChange = fc.oneof(
  insertion,
  fc.constantFrom(...wrappers),
  fc.constantFrom(...tagWrappers),
  fc.constantFrom(
    (text: string) => `[^a]: a\n\n${prefixed(text, "    ")}`,
    (text: string) => `{/*\n\n${text}\n*/}\n`,
    (text: string) => `~~~~\n${text}\n~~~~\n`,
    (text: string) => `> [!NOTE]\n${prefixed(text, "> ")}`,
  ),
);

/** Valid plans, changed a little and joined, so that many results have blocks and no error. */
export const mutatedPlanWithBlocks: fc.Arbitrary<string> = fc
  .array(
    fc
      .tuple(validPlan, fc.array(blockChange, { maxLength: 2 }))
      .map(([plan, changes]) => changes.reduce((text, change) => change(text), plan)),
    { minLength: 1, maxLength: 3 },
  )
  .map((parts) => parts.join("\n"));
