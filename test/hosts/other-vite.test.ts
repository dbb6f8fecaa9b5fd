import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { browserForFile } from "../browser/chromium.ts";
import { installProject, type Project, type Server } from "./project.ts";
import { testReactApp } from "./react-app.ts";

const browser = browserForFile();
let project: Project;

beforeAll(async () => {
  project = await installProject("vite");
});

// Only the development build warns about attributes, and only the production build is minified.
describe.each(["development", "production"])("with React's %s build", (mode) => {
  let server: Server;

  beforeAll(async () => {
    await project.write(".env", mode === "development" ? "NODE_ENV=development\n" : "");
    await project.succeed("npm", "run", "build");
    server = await project.start("vite", "preview", "--host", "127.0.0.1", "--port", "0");
  });

  afterAll(() => server?.stop());

  testReactApp(browser, () => server.url, mode);
});

test("a bad plan fails the build at its line and column", async () => {
  const path = "src/plans/logging.mdx";
  const plan = await project.read(path);
  onTestFinished(() => project.write(path, plan));
  await project.write(path, plan.replace("+  log.warn", "log.warn"));

  const { status, output } = await project.run("vite", "build");

  expect(status).toBe(1);
  expect(output).toContain(`${path}:8:1: `);
});
