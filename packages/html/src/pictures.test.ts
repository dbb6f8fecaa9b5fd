import { mkdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readPlan } from "@plandiff/plan";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../../../test/cli/run-cli.ts";
import { renderPlanBody } from "./index.ts";

const dot =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";
const png = Buffer.from(dot, "base64");
const padded = (size) => Buffer.concat([png], size);

async function render(source, path?) {
  const plan = await readPlan(source, { standalone: true, path });
  const { html } = renderPlanBody(plan);
  const images = [...html.matchAll(/<img[^>]* src="([^"]*)"/g)].map(([, src]) => src);
  return { html, images, problems: plan.problems };
}

/** A repository whose plans are in `docs`, with an image beside the repository too. */
async function repository({ git = true } = {}) {
  const outer = await tempFolder({ "repo/docs/secret.png": "TOKEN=1" });
  const at = (name) => join(outer, "repo", name);
  if (git) await mkdir(at(".git"));
  for (const name of ["../outside.png", "top.png", "docs/dot.png", "docs/a é.png"]) {
    await writeFile(at(name), png);
  }
  await symlink("../top.png", at("docs/inside-link.png"));
  await symlink("../../outside.png", at("docs/outside-link.png"));
  await symlink("../..", at("docs/up"));
  return { at, plan: at("docs/plan.mdx") };
}

describe("a local image", () => {
  test.each([
    "![a](./dot.png)",
    "![a](dot.png?raw=true#x)",
    "![a](../top.png)",
    "![a](/top.png)",
    "![a](a%20%C3%A9.png)",
    "![a](<a é.png>)",
    "![a](inside-link.png)",
    "![a][Dot]\n\n[dot]: dot.png",
    '<img src="dot.png" alt="a" width="20" />',
    "[![a](dot.png)](https://example.com)",
    '<CodeDiff file="a">\n\n```diff\n@@ -0,0 +1 @@\n+a\n```\n\n<Annotation lines="1">![a](dot.png)</Annotation>\n\n</CodeDiff>',
  ])("is embedded: %s", async (source) => {
    const { at } = await repository();
    for (const name of ["docs/plan.mdx", "docs/plan.md"]) {
      const { images, problems } = await render(source, at(name));
      expect({ images, problems }).toEqual({
        images: [`data:image/png;base64,${dot}`],
        problems: [],
      });
    }
  });

  test.each([
    ["gone.png", "no such file"],
    ["../../outside.png", "outside"],
    ["../../gone.png", "outside"],
    ["/../outside.png", "outside"],
    ["%2e%2e/%2e%2e/outside.png", "outside"],
    ["outside-link.png", "outside"],
    ["up/outside.png", "outside"],
    ["secret.png", "is not a PNG"],
    [".", "is not a file"],
    ["a%00.png", "is not a file"],
    ["100%.png", "no such file"],
  ])("at %s is a link and a warning", async (address, reason) => {
    const { html, images, problems } = await render(
      `\n![a](${address})`,
      (await repository()).plan,
    );
    expect(images).toEqual([]);
    expect(html).toMatch(/<a href="[^"]+">a<\/a>/);
    expect(problems).toMatchObject([
      {
        rule: "missing-image",
        message: expect.stringContaining(reason),
        place: { start: { line: 2 } },
      },
    ]);
  });

  test("stays inside the plan's folder where there is no repository", async () => {
    const { plan } = await repository({ git: false });
    const { images, problems } = await render("![a](dot.png) ![b](../top.png)", plan);
    expect(images).toHaveLength(1);
    expect(problems).toMatchObject([{ message: expect.stringMatching(/top.png.*outside/) }]);
  });

  test("is not read when the plan has no path", async () => {
    expect(await render("![a](package.json)")).toMatchObject({ images: [], problems: [] });
  });

  test("may be an SVG with a prologue", async () => {
    const { at, plan } = await repository();
    await writeFile(
      at("a.svg"),
      '\ufeff<?xml version="1.0"?>\n<!-- a > b -->\n<!DOCTYPE svg>\n<svg />',
    );
    expect((await render("![a](/a.svg)", plan)).images[0]).toMatch(/^data:image\/svg\+xml;/);
  });

  test("has at most 5 MiB, and all together take at most 32 MiB of the page", async () => {
    const { at, plan } = await repository();
    await writeFile(at("over.png"), padded(5 * 2 ** 20 + 1));
    await writeFile(at("most.png"), padded(5 * 2 ** 20));
    const source = `![a](/over.png) ${"![a](/most.png) ".repeat(5)}`;
    const { pictures, problems } = await readPlan(source, { standalone: true, path: plan });
    expect(pictures.images.size).toBe(4);
    expect(problems.map(({ message }) => /\d+ MiB/.exec(message)[0])).toEqual(["5 MiB", "32 MiB"]);
  });
});

describe("a Mermaid fence", () => {
  const fence = (...lines) => ["```mermaid", ...lines, "```", ""].join("\n");
  const svgOf = ({ images }) => Buffer.from(images[0].split(",")[1], "base64").toString();

  test.each(["plan.mdx", "plan.md"])("in %s is drawn, and keeps its source", async (path) => {
    const source = fence("flowchart LR", "  accTitle: Jobs", "  Queue-->Worker");
    const page = await render(source, path);
    expect(svgOf(page)).toMatch(/>Queue<.*>Worker</);
    expect(page.html).toMatch(/alt="Jobs".*<details>.*Worker/s);
    expect((await render(source.replaceAll("\n", "\r\n"), path)).html).toBe(page.html);
  });

  test("has no link and no image", async () => {
    const node = 'A@{ img: "https://example.com/a.png" }';
    const page = await render(fence("flowchart LR", node, 'click A "https://example.com"'));
    expect(svgOf(page)).not.toContain("example.com");
  });

  test.each(["\n", "\r\n"])(
    "that is broken is code, with a warning at its line",
    async (ending) => {
      const broken = fence("%% Why", "flowchart LR", "A-->B", "B --> --> C", "C-->D");
      const source = `- Item\n\n${broken.replace(/^(?=.)/gm, "  ")}`.replaceAll("\n", ending);
      const { html, images, problems } = await render(source);
      expect(images).toEqual([]);
      expect(html).toContain("<pre");
      expect(problems).toMatchObject([{ rule: "broken-diagram", severity: "warning" }]);
      expect(problems[0].place.start.line).toBe(7);
    },
  );

  test("in a snippet is quoted code", async () => {
    const source = `<CodeSnippet file="a.mmd">\n\n${fence("A-->")}\n</CodeSnippet>`;
    expect(await render(source)).toMatchObject({ images: [], problems: [] });
  });
});
