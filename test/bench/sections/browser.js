import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { html as diff2html } from "diff2html";
import { chromium } from "playwright-core";
import { local, time } from "../measure.js";
import { median } from "../median.js";
import { cache, releaseDiffs } from "../releases.js";
import { large, lineCount, planOf } from "../workloads.js";

const rounds = 3;
/** A load in a new tab varies by a factor of two, and a ratio of two of them by more. */
const ratioRounds = 9;
const viewport = { width: 1280, height: 800 };

function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  const onPath = names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  return chromium.launch({
    executablePath: process.env.PLANDIFF_CHROMIUM || onPath,
    args: ["--disable-background-networking", "--disable-component-update", "--disable-gpu"],
  });
}

/** Runs in the page: adds `painted()`, which gives the time once the next frame has been drawn. */
function addClock() {
  window.painted = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() =>
        scheduler.postTask(() => resolve(performance.now()), { priority: "user-blocking" }),
      ),
    );
  window.enhanced = new Promise((resolve) =>
    addEventListener("DOMContentLoaded", () => resolve(painted())),
  );
}

/** Runs in the page: the time from a click to the next frame, and the longest frame after that. */
async function switchTo(view) {
  const start = await painted();
  document.querySelector(`.pd-switch > [value=${view}]`).click();
  const shown = await painted();
  let longest = 0;
  for (let last = shown; last < shown + 1500; ) {
    const now = await painted();
    longest = Math.max(longest, now - last);
    last = now;
  }
  return [shown - start, longest];
}

/** Runs in the page: the length of each frame on the way to the end, at half a window a frame. */
async function scrollThrough() {
  const frames = [];
  let last = await painted();
  while (scrollY + innerHeight < document.documentElement.scrollHeight - 1) {
    scrollBy({ top: innerHeight / 2, behavior: "instant" });
    const now = await painted();
    frames.push(now - last);
    last = now;
  }
  return frames.sort((a, b) => a - b);
}

async function load(page, url) {
  await page.goto("about:blank");
  await page.goto(url);
  await page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint")[0]);
  return page.evaluate(async () => {
    const times = [
      performance.getEntriesByName("first-contentful-paint")[0].startTime,
      await enhanced,
    ];
    // A very large diff starts folded, and would have no lines to switch or to scroll.
    for (const button of document.querySelectorAll("[data-folded] > .frame-unfold")) button.click();
    await painted();
    return times;
  });
}

async function* pageRows(browser, name, url) {
  const page = await browser.newPage({ viewport });
  await page.addInitScript(addClock);
  const samples = { load: [], split: [], unified: [], stored: [] };
  const frames = {};
  for (let round = 1; round <= rounds; round++) {
    samples.load.push(await load(page, url));
    samples.split.push(await page.evaluate(switchTo, "split"));
    samples.stored.push(await load(page, url));
    if (round === rounds) {
      frames.split = await page.evaluate(scrollThrough);
      await load(page, url);
    }
    samples.unified.push(await page.evaluate(switchTo, "unified"));
  }
  await load(page, url);
  frames.unified = await page.evaluate(scrollThrough);
  await page.close();

  const medians = (key) => [0, 1].map((n) => median(samples[key].map((sample) => sample[n])));
  for (const [key, measure] of Object.entries({ load: "load", stored: "load with split stored" })) {
    const [paint, enhanced] = medians(key);
    const ours = `first paint ${time(paint)}, enhanced ${time(enhanced)}`;
    yield { measure: `${name}: ${measure}`, ours, target: "none", met: true };
  }
  for (const view of ["split", "unified"]) {
    const [shown, longest] = medians(view);
    yield {
      measure: `${name}: first switch to ${view}`,
      ours: time(shown),
      result: `longest frame afterwards ${time(longest)}`,
      target: "100 ms",
      met: shown <= 100,
    };
    const slow = frames[view].filter((frame) => frame > 50).length;
    yield {
      measure: `${name}: longest frame while scrolling, ${view}`,
      ours: time(frames[view].at(-1)),
      result: `median ${time(median(frames[view]))}, ${slow} of ${frames[view].length} over 50 ms`,
      target: "50 ms",
      met: slow === 0,
    };
  }
}

/** The time to load a page, to draw it at another width, and to answer a switch of view. */
async function costs(browser, url) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(addClock);
  await page.goto(url);
  // A diff that starts folded has not loaded until it shows its lines, as the other pages do.
  const load = await page.evaluate(async () => {
    await enhanced;
    for (const button of document.querySelectorAll("[data-folded] > .frame-unfold")) button.click();
    return painted();
  });
  const start = await page.evaluate(() => painted().then(painted));
  await page.setViewportSize({ ...viewport, width: 1180 });
  const resize = (await page.evaluate(() => painted())) - start;
  const hasViews = (await page.locator(".pd-switch").count()) > 0;
  const [split] = hasViews ? await page.evaluate(switchTo, "split") : [];
  await page.close();
  return { load, resize, split };
}

/** Our page beside the same patch in one `<pre>`, and beside diff2html's page. */
async function* ratioRows(browser, name, url, diffs) {
  const patch = diffs.map(({ text }) => text).join("");
  const styles = readFileSync(local("node_modules/diff2html/bundles/css/diff2html.min.css"));
  const escaped = patch.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const urls = { ours: url };
  for (const [key, body] of Object.entries({
    pre: `<pre style="white-space: pre-wrap">${escaped}</pre>`,
    peer: `<style>${styles}</style>${diff2html(patch)}`,
  })) {
    const file = join(cache, `${key}.html`);
    writeFileSync(file, `<!doctype html><meta charset="utf-8">${body}`);
    urls[key] = pathToFileURL(file).href;
  }
  const samples = { ours: [], pre: [], peer: [] };
  for (let round = 0; round < ratioRounds; round++) {
    for (const key of Object.keys(urls)) samples[key].push(await costs(browser, urls[key]));
  }
  const of = (key, cost) => median(samples[key].map((sample) => sample[cost]));
  for (const [cost, limit] of Object.entries({ load: 2, resize: 3 })) {
    const [ours, pre, peer] = Object.keys(urls).map((key) => of(key, cost));
    yield {
      measure: `${name}: ${cost}`,
      ours: time(ours),
      theirs: `one <pre> ${time(pre)}, diff2html ${time(peer)}`,
      result: `${(ours / pre).toFixed(1)}× and ${(ours / peer).toFixed(2)}× the time`,
      target: `${limit}× one <pre>`,
      met: ours <= limit * pre,
    };
  }
  yield {
    measure: `${name}: switch of view`,
    ours: time(of("ours", "split")),
    target: "a resize",
    met: of("ours", "split") <= of("ours", "resize"),
  };
}

export async function* rows() {
  const { renderPlan } = await import(pathToFileURL(local("../../dist/html.js")));
  const pages = [
    ["node-gyp", releaseDiffs("node-gyp"), ratioRows],
    ["large", [large], ratioRows],
    ["rxjs", releaseDiffs("rxjs"), pageRows],
    ["large", [large], pageRows],
  ];
  const browser = await launch();
  try {
    for (const [key, diffs, measure] of pages) {
      const file = join(cache, `${key}.html`);
      writeFileSync(file, await renderPlan(planOf(diffs).text));
      const files = diffs.length === 1 ? "one file" : `${diffs.length} files`;
      const name = `Chromium, ${files}, ${lineCount(diffs).toLocaleString("en")} lines`;
      yield* measure(browser, name, pathToFileURL(file).href, diffs);
    }
  } finally {
    await browser.close();
  }
}
