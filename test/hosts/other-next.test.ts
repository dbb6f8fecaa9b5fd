import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { browserForFile } from "../browser/chromium.ts";
import { installProjectWithPnpm, type Project, type Server } from "./project.ts";
import { backgrounds, light, open, testReactApp } from "./react-app.ts";

// Next.js prefers next.config.js to the fixture's next.config.mjs, which the manual shows.
const testConfig = `
import config from "./next.config.mjs";

export default {
  ...config,
  typescript: { ignoreBuildErrors: true },
  // With agentUpgrade, each build asks the network for security advisories.
  experimental: { agentUpgrade: false, cpus: 1, turbopackMinify: false },
};
`;

const browser = browserForFile();
let project: Project;

beforeAll(async () => {
  project = await installProjectWithPnpm("next");
  await project.write("next.config.js", testConfig);
});

describe("a built app", () => {
  let server: Server;

  beforeAll(async () => {
    await project.succeed("next", "build");
    server = await project.start("next", "start", "--hostname", "127.0.0.1", "--port", "0");
  });

  afterAll(() => server?.stop());

  testReactApp(browser, () => server.url);

  test("the layout keeps diffs light when the system's theme is dark", async () => {
    const { page } = await open(browser(), server.url, { colorScheme: "dark" });

    expect(await backgrounds(page)).toEqual(light);
  });
});

test("a bad page fails the build at its line and column", async () => {
  const page = await project.read("app/logging/page.mdx");
  await project.write("app/bad/page.mdx", page.replace("+  log.warn", "log.warn"));

  const { status, output } = await project.run("next", "build");

  expect(output).toContain("app/bad/page.mdx:12:1: ");
  expect(status).toBe(1);
});
