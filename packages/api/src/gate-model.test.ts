import { basename } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { git, planFor, tempRepository } from "../../../test/cli/verify-setup.ts";
import { seed } from "../../../test/seed.ts";
import { branch, change, head, histories, merge, reviewFile } from "../../../test/team.ts";
import { gate } from "./public.ts";

// A team works on a few short files. Every line is unique, so the model knows where a diff belongs
// without the gate's way of following it. A diff replaces or deletes its `line`, or adds after it.

const textOf = (lines) => lines.map((line) => `${line}\n`).join("");
const textsOf = (code) =>
  Object.fromEntries(Object.entries(code).map(([path, lines]) => [path, textOf(lines)]));

function withDiffs(code, diffs) {
  const files = { ...code };
  for (const { file, line, becomes } of diffs)
    files[file] = files[file].flatMap((each) => (each === line ? becomes : each));
  return files;
}

function hunkOf(lines, { line, becomes }) {
  const at = lines.indexOf(line);
  const start = Math.max(0, at - 2);
  const context = (from, to) => lines.slice(from, to).map((each) => ` ${each}`);
  const body = [
    ...context(start, at),
    ...(becomes.includes(line) ? [] : [`-${line}`]),
    ...becomes.map((each) => (each === line ? ` ${each}` : `+${each}`)),
    ...context(at + 1, at + 3),
  ];
  const side = (other) => `${start + 1},${body.filter((each) => each[0] !== other).length}`;
  return `@@ -${side("+")} +${side("-")} @@\n${textOf(body)}`;
}

/** Writes a plan's pending diffs for some code. Those that have landed keep their text. */
function redraw(plan, code) {
  let files = code;
  for (const diff of plan.diffs.filter(({ isLanded }) => !isLanded)) {
    diff.text = planFor(diff.file, hunkOf(files[diff.file], diff));
    files = withDiffs(files, [diff]);
  }
}

const sourceOf = ({ name, status, diffs, list }) =>
  [
    status ? `---\nstatus: ${status}\n---\n\n` : "",
    `# ${name}\n\n`,
    ...diffs.map(({ text }) => text),
    list
      ? `<FileChanges>\n\n\`\`\`files\n${list.letter} ${list.file}\n\`\`\`\n\n</FileChanges>\n`
      : "",
  ].join("");

const planFile = (plan) => ({ [`plans/${plan.name}.mdx`]: sourceOf(plan) });
const pendingOf = (plan) => plan.diffs.filter(({ isLanded }) => !isLanded);

/** A commit that adds a verdict on a plan's present text. */
const review = (plan, verdict?) => (base) => {
  plan.verdicts.push({ text: sourceOf(plan), base, verdict });
  return { [`plans/${plan.name}.review.json`]: reviewFile(...plan.verdicts) };
};

async function work(history, random: number[], steps: number) {
  const below = (count) => random.pop() % count;
  const pick = (items) => items[below(items.length)];
  let count = 0;
  const fresh = (word) => `${word} ${count++}`;
  const files = ["a", "b", "c"];
  let code = Object.fromEntries(
    files.map((file) => [file, Array.from({ length: 14 }, () => fresh("line"))]),
  );
  const repo = await tempRepository(textsOf(code));
  let main = head(repo);
  let earlier = { main, code };
  let open = [];
  const log = [];

  function newDiff(from, others = []) {
    const taken = [...open.flatMap(pendingOf), ...others].map(({ line }) => line);
    const file = pick(files);
    const line = pick(
      from[file].filter((each) => code[file].includes(each) && !taken.includes(each)),
    );
    return { file, line, becomes: pick([[fresh("new")], [line, fresh("new")], []]) };
  }

  function newPlan(from) {
    const plan = { name: `p${count++}`, diffs: [], verdicts: [] };
    for (let n = below(3); n >= 0; n--) plan.diffs.push(newDiff(from, plan.diffs));
    plan.list = pick([
      undefined,
      { letter: "A", file: `test-${plan.name}` },
      { letter: "M", file: pick(files) },
    ]);
    redraw(plan, from);
    return plan;
  }

  async function judge(since) {
    const { plans, problems } = await gate({ repo, since });
    return {
      plans: plans.map(({ file, action }) => `${action} ${basename(file, ".mdx")}`),
      errors: problems.filter(({ severity }) => severity === "error").map((each) => each.message),
      rules: problems.map(({ rule }) => rule),
    };
  }

  /** An honest pull request. It gets one result, whether or not another commit gets in first. */
  async function pull(commits, expected, from = main) {
    log.push(expected.join() || "hotfix");
    const tip = branch(repo, from, commits);
    let alone: unknown;
    if (below(3) === 0) {
      merge(repo, history, main, tip);
      alone = await judge(main);
      main = branch(repo, main, [{ other: fresh("other") }]);
    }
    const since = main;
    earlier = { main, code };
    main = merge(repo, history, since, tip);
    const result = await judge(since);
    expect(result, `${log.join("; ")} in ${repo}`).toMatchObject({ plans: expected, errors: [] });
    if (alone) expect(result).toEqual(alone);
    return since;
  }

  /** Lands some of a plan's diffs, one commit each. The same work with one slip must fail. */
  async function implement(plan, isNew = false) {
    const pending = pendingOf(plan);
    const diffs = below(2) ? pending : pending.slice(below(pending.length));
    const isLast = diffs.length === pending.length;
    const codes = diffs.map((_, n) => withDiffs(code, diffs.slice(0, n + 1)));
    const { list } = plan;
    if (list && !list.isDone && (isLast || below(2))) {
      list.isDone = true;
      const last = codes.at(-1);
      codes.push({ ...last, [list.file]: [fresh("listed"), ...(last[list.file] ?? [])] });
    }
    if (!isLast) plan.status = "in-progress";
    else if (plan.status || below(2)) plan.status = "completed";
    const commits = codes.map(textsOf);
    // A letter counts from the commit that brings its plan.
    commits.splice(isNew && !isLast ? 0 : below(commits.length + 1), 0, planFile(plan));
    if (plan.isBlocked || below(3) === 0)
      commits.splice(1 + below(commits.length), 0, review(plan));
    const since = await pull(commits, [`implemented ${plan.name}`]);
    code = codes.at(-1);
    for (const diff of diffs) diff.isLanded = true;
    open = [...open.filter((each) => each !== plan), ...(isLast ? [] : [plan])];

    const { file, line, becomes } = pick(diffs);
    const unlisted = pick(files.filter((each) => each !== list?.file));
    const added = becomes.find((each) => each !== line);
    const slips = {
      "a line too many": { [unlisted]: textOf(code[unlisted].toSpliced(below(9), 0, "extra")) },
      "a request for changes": {
        [`plans/${plan.name}.review.json`]: reviewFile(...plan.verdicts, {
          text: sourceOf(plan),
          author: "Bob",
          verdict: "changes-requested",
        }),
      },
      ...(added && {
        "another line": { [file]: textOf(code[file]).replace(`${added}\n`, "wrong\n") },
      }),
    };
    const slip = pick(Object.keys(slips));
    change(repo, slips[slip]);
    const { plans, errors } = await judge(since);
    const isClaimed = plans.includes(`implemented ${plan.name}`);
    expect(isClaimed && errors.length === 0, `${log.join("; ")}, with ${slip}`).toBe(false);
    // A lone added line that is wrong may be any other change, and then no plan is claimed.
    if (slip !== "another line" || !becomes.includes(line) || isNew) expect(isClaimed).toBe(true);
    git(repo, ["clean", "--force"]);
    plan.isBlocked = false;
  }

  async function revise(plan, next) {
    redraw(plan, next);
    const commits = [{ ...textsOf(next), ...planFile(plan) }];
    if (plan.verdicts.length > 0) commits.push(review(plan));
    await pull(commits, [`revised ${plan.name}`]);
    code = next;
  }

  const moves = {
    async propose() {
      const from = pick([earlier, { main, code }]);
      const plan = newPlan(from.code);
      const verdict = pick([undefined, "approved", "changes-requested"]);
      plan.isBlocked = verdict === "changes-requested";
      const commits = [planFile(plan), ...(verdict ? [review(plan, verdict)] : [])];
      await pull(commits, [`proposed ${plan.name}`], from.main);
      open.push(plan);
    },
    async hotfix() {
      const next = withDiffs(code, [newDiff(code)]);
      await pull([textsOf(next)], []);
      code = next;
    },
    async hotfixAPlannedLine(plan) {
      const diff = pick(pendingOf(plan));
      const { file, line } = diff;
      diff.line = fresh("fixed");
      diff.becomes = diff.becomes.map((each) => (each === line ? diff.line : each));
      await revise(plan, withDiffs(code, [{ file, line, becomes: [diff.line] }]));
    },
    async rebase(plan) {
      const before = sourceOf(plan);
      redraw(plan, code);
      if (sourceOf(plan) !== before) await pull([planFile(plan)], [`revised ${plan.name}`]);
    },
    implement,
    implementAgain: implement,
    planWithItsCode: () => implement(newPlan(code), true),
  };
  while (log.length < steps) {
    await (open.length < 2 ? moves.propose() : pick(Object.values(moves))(pick(open)));
  }
  return log;
}

test.each(histories)(
  "a team's honest work passes on a %s history, and no slip does",
  async (history) => {
    const random = fc.sample(fc.noBias(fc.nat()), {
      seed: seed * 3 + histories.indexOf(history),
      numRuns: 2000,
    });
    expect((await work(history, random, 9)).join()).toContain("implemented");
  },
);
