import { defineConfig } from "vitest/config";
import { inlineAssets } from "./.config/inline-assets.ts";

export default defineConfig({
  plugins: [inlineAssets()],
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // The default of one second is too short for a page on a busy machine.
    expect: { poll: { timeout: 20_000 } },
    projects: [
      { extends: true, test: { name: "unit", include: ["packages/**/*.test.{ts,tsx}"] } },
      { extends: true, test: { name: "cli", include: ["test/{cli,release}/**/*.test.ts"] } },
      { extends: true, test: { name: "package", include: ["test/package/**/*.test.ts"] } },
      {
        extends: true,
        test: {
          name: "browser",
          include: ["test/browser/**/*.test.ts"],
          globalSetup: "test/browser/install-chromium.ts",
        },
      },
      {
        extends: true,
        test: {
          name: "hosts",
          include: ["test/hosts/**/*.test.ts"],
          globalSetup: ["test/hosts/pack.ts", "test/browser/install-chromium.ts"],
          testTimeout: 180_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
