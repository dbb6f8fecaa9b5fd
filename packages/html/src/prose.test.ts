import { readPlan } from "@plandiff/plan";
import { describe, expect, test } from "vitest";
import { renderPlanBody } from "./index.ts";

describe.each(["plan.mdx", "plan.md"])("in %s", (path) => {
  test.each([
    ["Retries 3~5 times, and waits 10~20 s.", "<p>Retries 3~5 times, and waits 10~20 s.</p>"],
    ["~~gone~~", "<p><del>gone</del></p>"],
    ["**风险：**缓存会清空。", "<p><strong>风险：</strong>缓存会清空。</p>"],
    ["これは**「重要」**です", "<p>これは<strong>「重要」</strong>です</p>"],
    ["**Risk:**none", "<p>**Risk:**none</p>"],
    ["שלום world and more", '<p dir="rtl">שלום world and more</p>'],
    ["Redis هو مخزن مؤقت", '<p dir="rtl">Redis هو مخزن مؤقت</p>'],
    ["`a b c` שלום", '<p dir="rtl"><code>a b c</code> שלום</p>'],
    ["The word שלום greets", "<p>The word שלום greets</p>"],
    [
      "- שלום\n- 12\n- hello",
      '<ul dir="rtl"><li>שלום</li><li>12</li><li dir="ltr">hello</li></ul>',
    ],
    ['<div dir="ltr">\n\nשלום\n\n</div>', '<div dir="ltr"><p>שלום</p></div>'],
  ])("%j is %s", async (source, expected) => {
    const { html } = renderPlanBody(await readPlan(source, { standalone: true, path }));
    expect(html.replaceAll("\n", "")).toContain(expected);
  });
});
