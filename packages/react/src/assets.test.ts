import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { stylesheet, viewerScript } from "./assets.ts";

test("the viewer script is at most 6 KB gzipped", () => {
  expect(viewerScript).toContain("addEventListener");
  expect(gzipSync(viewerScript).length).toBeLessThanOrEqual(6000);
});

test("the stylesheet is at most 6 KB gzipped", () => {
  expect(stylesheet).toContain(".plandiff");
  expect(gzipSync(stylesheet).length).toBeLessThanOrEqual(6000);
});

test("the viewer can be imported where there is no DOM", async () => {
  expect(Object.keys(await import("./viewer/public.ts"))).toEqual(["enhance"]);
});
