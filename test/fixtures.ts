import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder that every fixture's `file` is relative to. */
export const fixturesFolder = fileURLToPath(new URL("../fixtures", import.meta.url));

/** A problem as a fixture expects it. A case gives only some of the fields. */
export interface ExpectedProblem {
  rule: string;
  line: number;
  column?: number;
  endLine?: number;
  endColumn?: number;
  fenceLine?: number;
}

/** A plan under `fixtures/`, and the problems it has. */
export interface Fixture {
  file: string;
  source: string;
  problems: ExpectedProblem[];
}

/** A rule's example. Its problems are those of `check --standalone`, and a good one has none. */
export interface RuleFixture extends Fixture {
  rule: string;
  name: string;
}

/** A case. Its problems are its errors: it may have warnings besides. */
export interface CaseFixture extends Fixture {
  /** For a plan with no error. */
  totals?: { added: number; removed: number; annotations: number };
  /** The totals after `check --fix`. */
  fixed?: { added: number; removed: number };
}

const read = (file: string): string => readFileSync(join(fixturesFolder, file), "utf8");

/** The rules that compare a plan with code. Each one's folder says what command to run. */
export const codeRules: string[] = readdirSync(join(fixturesFolder, "rules")).filter((rule) =>
  existsSync(join(fixturesFolder, "rules", rule, "command.json")),
);

/** Every good and bad example in `fixtures/rules`, for the rules of `check`. */
export function ruleFixtures(): RuleFixture[] {
  return readdirSync(join(fixturesFolder, "rules")).flatMap((rule) => {
    if (codeRules.includes(rule)) return [];
    const expected = JSON.parse(read(`rules/${rule}/expected.json`));
    return readdirSync(join(fixturesFolder, "rules", rule))
      .filter((name) => name.endsWith(".mdx"))
      .map((name) => {
        const file = `rules/${rule}/${name}`;
        return { rule, name, file, source: read(file), problems: expected[name] ?? [] };
      });
  });
}

/** Every plan in `fixtures/cases`. */
export function caseFixtures(): CaseFixture[] {
  const expected = JSON.parse(read("cases/expected.json"));
  return Object.keys(expected).map((name) => {
    const file = `cases/${name}.mdx`;
    const { problems, fixed, ...totals } = expected[name];
    return {
      file,
      source: read(file),
      ...(problems ? { problems, fixed } : { problems: [], totals }),
    };
  });
}
