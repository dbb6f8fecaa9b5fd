/** @jsxImportSource preact */
import type { ComponentChildren } from "preact";
import type { ShownProblem } from "../../plan/plan-state.ts";

/** Problems, each with its place, its source line and its hint. */
export function ProblemList({ problems }: { problems: ShownProblem[] }): ComponentChildren {
  if (problems.length === 0) return null;
  return (
    <ul class="live-problems">
      {problems.map(({ severity, rule, line, column, message, hint, excerpt }, index) => (
        <li key={index} data-severity={severity}>
          <div class="live-message">
            <b>{severity === "error" ? "Error" : "Warning"}</b> <Worded text={message} />
          </div>
          <div class="live-place">{`Line ${line}, column ${column} of the plan · ${rule}`}</div>
          {excerpt && (
            <div class="live-source">
              {excerpt.before}
              <mark>{excerpt.marked}</mark>
              {excerpt.after}
            </div>
          )}
          {hint && (
            <div class="live-hint">
              <Worded text={hint} />
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

/** A message, with what it has in backticks as code. Quoted text may hold backticks of its own. */
export function Worded({ text }: { text: string }): ComponentChildren {
  return text
    .split(/(?<=^|[\s(])`(.+?)`(?=$|[\s,.:;)?])/)
    .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
