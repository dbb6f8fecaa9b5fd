const built = (name) => import(`../../dist/${name}.js`);

async function pierre(options) {
  const { preloadPatchDiff } = await import("@pierre/diffs/ssr");
  return async ({ text, annotations }) =>
    (await preloadPatchDiff({ patch: text, options, annotations })).prerenderedHTML;
}

/** Each loads one library, and gives the function to time. */
export const engines = {
  async renderDiff() {
    const { renderDiff } = await built("html");
    return ({ text }) => renderDiff(text, { showLineNumbers: true, showLineCounts: true });
  },
  async renderPlan() {
    const { renderPlan } = await built("html");
    return ({ text }) => renderPlan(text);
  },
  pierre: () => pierre(undefined),
  pierreHighlights: () => pierre({ preferredHighlighter: "highlights" }),
  async diff2html() {
    const { html } = await import("diff2html");
    return ({ text }) => html(text, { drawFileList: false });
  },
  async parseDiff() {
    const { parseDiff } = await built("index");
    return ({ text }) => parseDiff(text).diff.hunks;
  },
  async "parse-diff"() {
    const { default: parse } = await import("parse-diff");
    return ({ text }) => parse(text);
  },
  async parsePatch() {
    const { parsePatch } = await import("diff");
    return ({ text }) => parsePatch(text);
  },
};
