import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { inlineAssets } from "./.config/inline-assets.ts";

/** Makes each of the many commands that the tests run cheaper. */
const quickStart = {
  // The command sets this for React, but in the test's process that would be too late.
  NODE_ENV: "production",
  // Node reads these certificates at every start, and only the host tests use the network.
  NODE_EXTRA_CA_CERTS: "",
  // From Node 22 on, this keeps compiled code between processes.
  NODE_COMPILE_CACHE: resolve(import.meta.dirname, ".cache/node"),
};

/** With `extends`, a project would inherit `maxWorkers`, and then ignore `--maxWorkers`. */
const project = (test: TestProjectInlineConfiguration["test"]): TestProjectInlineConfiguration => ({
  plugins: [inlineAssets()],
  // The libraries run as they do for users. Their development builds are several times slower.
  ssr: { resolve: { conditions: ["node"] } },
  oxc: { jsx: { development: false } },
  test: {
    // A worker loads each module once, for all the test files that it runs.
    isolate: false,
    alias: { "env-paths": resolve(import.meta.dirname, "test/env-paths.ts") },
    // These limits only end a test that hangs. A busy machine must not reach them.
    testTimeout: 300_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 60_000 } },
    ...test,
  },
});

export default defineConfig({
  test: {
    // Many tests wait for a server or an install, so more workers than cores keep the cores busy.
    maxWorkers: availableParallelism() + 2,
    projects: [
      project({ name: "unit", include: ["packages/**/*.test.{ts,tsx}"] }),
      project({ name: "cli", include: ["test/{cli,release}/**/*.test.ts"], env: quickStart }),
      project({ name: "package", include: ["test/package/**/*.test.ts"] }),
      project({
        name: "browser",
        include: ["test/browser/**/*.test.ts"],
        globalSetup: ["test/browser/install-chromium.ts", "test/browser/install-firefox.ts"],
        env: quickStart,
      }),
      project({
        name: "hosts",
        include: ["test/hosts/**/*.test.ts"],
        globalSetup: ["test/hosts/pack.ts", "test/browser/install-chromium.ts"],
      }),
    ],
  },
});
