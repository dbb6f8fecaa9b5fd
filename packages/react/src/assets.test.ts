import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { stylesheet } from "./assets.ts";

test("the viewer script that a host loads is at most 6.6 KB gzipped", async () => {
  const { outputFiles } = await build({
    entryPoints: [`${import.meta.dirname}/viewer/public.ts`],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    target: "es2022",
  });
  const { text } = outputFiles[0];
  expect(text).toContain("addEventListener");
  expect(gzipSync(text).length).toBeLessThanOrEqual(6600);
});

test("the stylesheet is at most 6 KB gzipped", () => {
  expect(stylesheet).toContain(".plandiff");
  expect(gzipSync(stylesheet).length).toBeLessThanOrEqual(6000);
});

test("the viewer can be imported where there is no DOM", async () => {
  expect(Object.keys(await import("./viewer/public.ts"))).toEqual(["enhance"]);
});
