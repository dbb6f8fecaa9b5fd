import { parseDiff } from "@plandiff/diff";
import { viewDiff } from "@plandiff/highlight";
import { CodeDiff, stylesheet, viewerScript } from "@plandiff/react";
import { build } from "esbuild";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium, serve } from "./chromium.ts";

test("React hydrates a diff that the reader has already been using", async () => {
  const view = viewDiff(
    parseDiff("@@ -1 +1 @@\n-go(1);\n+go(2);\n@@ -9 +9 @@\n-stop(1);\n+stop(2);\n").diff,
    {
      id: "content-plan",
      revision: "r1",
      file: "a.ts",
      showLineNumbers: true,
      showLineCounts: true,
      annotations: [{ side: "new", start: 1, end: 1 }],
    },
  );
  const props = { model: JSON.stringify(view), note0: "Why" };
  const html = renderToString(createElement(CodeDiff, props));
  const { outputFiles } = await build({
    entryPoints: [`${import.meta.dirname}/hydrate.tsx`],
    bundle: true,
    jsx: "automatic",
    write: false,
    define: { "process.env.NODE_ENV": '"development"' },
  });
  const server = await serve(
    `<!doctype html><style>${stylesheet}</style><main>${html}</main><script>${viewerScript}</script>`,
  );
  const browser = await launchChromium();
  onTestFinished(async () => {
    await browser.close();
    await server.close();
  });
  const page = await browser.newPage();
  const errors: string[] = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

  await page.goto(server.url);
  await page.locator("td:nth-last-child(2)").last().click();
  await page.getByRole("button", { name: "Split" }).click();
  await page.getByRole("note").click();
  const before = await page.locator("main").innerHTML();
  await page.evaluate(outputFiles[0].text);
  await page.evaluate(`hydrate(${JSON.stringify(props)})`);

  expect(errors).toEqual([]);
  expect(await page.locator("main").innerHTML()).toBe(before);
});
