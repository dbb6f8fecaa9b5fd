import { explainAdvice, problemAtStart, rules } from "@plandiff/core";
import { expect, test } from "vitest";
import { paintFor } from "../terminal.ts";
import { reportGithub } from "./github.ts";
import { reportSarif } from "./sarif.ts";

const problem = (message = "Found x", rule = "conflict") => problemAtStart({ rule, message });
const reportOf = (problems, file = "a.mdx") => ({
  files: [{ file, source: "", problems }],
  failures: [],
});

/** Each command's message, as the runner reads it. */
function messages(report) {
  const commands = reportGithub(report, paintFor(process.stdout)).matchAll(/^::\w+ .*?::(.*)$/gm);
  return Array.from(commands, ([, text]) => decodeURIComponent(text));
}

test.each([
  ["many lines", "+100% of a line\n".repeat(1000), /line\n…$/],
  ["characters that are spelt out", `+${"\u202e".repeat(5)}\n`.repeat(200), /…$/],
])("github cuts a diff of %s to the runner's limit, and keeps the advice", (_name, diff, cut) => {
  const changes = [{ file: "a.ts", problem: problem(), diff }];
  const [message] = messages({ files: [], failures: [], changes });
  const advice = `\n${explainAdvice("conflict")}`;
  expect(message.length).toBeLessThanOrEqual(4096);
  expect(message.length).toBeGreaterThan(4000);
  expect(message.slice(-advice.length)).toBe(advice);
  expect(message.slice(0, -advice.length)).toMatch(cut);
});

test.each(["+", "+a"])("a long line that starts with %s is cut between characters", (start) => {
  const changes = [{ file: "a.ts", problem: problem(), diff: start + "😀".repeat(5000) }];
  expect(messages({ files: [], failures: [], changes })[0]).toMatch(/😀… \(\d+ more /u);
});

test.each(["", "a"])("github cuts a message that starts with %j between characters", (start) => {
  expect(messages(reportOf([problem(start + "😀".repeat(5000))]))[0]).toMatch(/😀…\n/u);
});

test("github logs every problem, and the last one that it shows counts the rest", () => {
  const notes = (count) =>
    messages(reportOf(Array.from({ length: count }, () => problem("x".repeat(5000))))).map(
      (text) => {
        expect(text.length).toBeLessThanOrEqual(4096);
        return /\d+ more \w+/.exec(text)?.[0];
      },
    );
  expect(notes(10)).toEqual(Array(10).fill(undefined));
  expect(notes(12)).toEqual([...Array(9).fill(undefined), "2 more errors", undefined, undefined]);
});

test("sarif has what code scanning requires, for every rule and for standard input", () => {
  const problems = rules.map((rule) => problem("Found x", rule));
  const [{ tool, results }] = JSON.parse(reportSarif(reportOf(problems, "<stdin>"))).runs;
  expect(tool.driver.rules).toHaveLength(problems.length);
  for (const { shortDescription, fullDescription, help } of tool.driver.rules) {
    expect(shortDescription.text).toMatch(/^.{1,1000}$/s);
    expect(fullDescription.text).toMatch(/^.{1,1000}$/s);
    expect(help.text).not.toBe("");
  }
  expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("stdin");
});

test("sarif keeps the errors when there are more results than code scanning takes", () => {
  const warnings = Array(25_000).fill({ ...problem(), severity: "warning" });
  const [{ results, invocations }] = JSON.parse(
    reportSarif(reportOf([...warnings, problem()])),
  ).runs;
  expect(results).toHaveLength(25_000);
  expect(results[0].level).toBe("error");
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain("25000 of 25001");
});
