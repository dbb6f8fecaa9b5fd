import { type FileDiff, parseDiff, parsePatch } from "plandiff";
import { capture } from "plandiff/capture";
import { type RenderDiffOptions, renderDiff, renderPlan } from "plandiff/html";
import { formatMessages, runAndCollect } from "plandiff/message";
import { type BlockState, checkPlan, fixPlan, planToPatch, verifyPlan } from "plandiff/plan";
import { CodeDiff, type CodeDiffProps, components } from "plandiff/react";
import remarkPlandiff from "plandiff/remark";
import { enhance } from "plandiff/viewer";

const text = "--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-go(1);\n+go(2);\n";
const result = parseDiff(text);
const diff: FileDiff | undefined = result.ok ? result.diff : undefined;
const options: RenderDiffOptions = { showLineCounts: true };
const run = await runAndCollect({ target: { kind: "patch", patch: text } });

const plan = '<CodeDiff file="new.txt">\n\n```diff\n@@ -0,0 +1,9 @@\n+hello\n```\n\n</CodeDiff>\n';
const { text: fixed } = await fixPlan(plan, { repo: "." });
const results: BlockState[] = (await verifyPlan(fixed, { repo: ".", expect: "pending" })).results;
const { patch } = await planToPatch(fixed, { repo: "." });

console.log(
  JSON.stringify({
    lines: diff?.hunks[0]?.lines.length,
    isPatch: parsePatch(text).ok,
    markup: await renderDiff(text, options),
    page: await renderPlan("# Retries"),
    captured: (await capture({ kind: "patch", patch: text })).status,
    messages: formatMessages({ text: "Done.", change: run.change, limit: 200 }),
    rules: (await checkPlan(plan)).problems.map(({ rule }) => rule),
    states: results.map(({ state }) => state),
    patch: new TextDecoder().decode(patch),
    components: Object.keys(components),
    functions: [remarkPlandiff, enhance].map((value) => typeof value),
  }),
);

// A type that has decayed to `any` would leave these without their errors.
export function misuse(props: CodeDiffProps, transformer: ReturnType<typeof remarkPlandiff>) {
  // @ts-expect-error
  CodeDiff(props) satisfies number;
  // @ts-expect-error
  transformer satisfies number;
}
