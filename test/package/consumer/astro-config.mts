import { defineConfig } from "astro/config";
import plandiff, { type PlandiffOptions } from "plandiff/astro";

const options: PlandiffOptions = { components: { CodeDiff: "./src/Diff.astro" } };

export default defineConfig({ integrations: [plandiff(options)] });

// @ts-expect-error: an integration whose type has decayed to `any` would pass.
plandiff() satisfies number;
