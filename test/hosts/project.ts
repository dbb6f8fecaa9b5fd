import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, mkdtemp, readFile, writeFile } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { inject } from "vitest";

/** A command that has ended. `output` is its stdout and stderr together. */
export interface Finished {
  status: number | null;
  output: string;
}

/** A server that a project's command started. */
export interface Server {
  url: string;
  stop(): Promise<void>;
}

/** A fixture project with the packed package installed. Paths are relative to `root`. */
export interface Project {
  root: string;
  /** Runs a program, the project's own first, and resolves whether or not it succeeds. */
  run(command: string, ...args: string[]): Promise<Finished>;
  /** Runs a program and resolves to its output. Rejects, with that output, if it fails. */
  succeed(command: string, ...args: string[]): Promise<string>;
  /** Starts a program and waits until it prints a loopback address. */
  start(command: string, ...args: string[]): Promise<Server>;
  read(path: string): Promise<string>;
  write(path: string, text: string): Promise<void>;
}

const checkout = fileURLToPath(new URL("../..", import.meta.url));

// What Vitest and `npm run` put in the environment would change how a host builds.
const notInherited = /^(VITEST.*|NODE_ENV|NODE_PATH|TEST|MODE|DEV|PROD|SSR|BASE_URL|FORCE_COLOR)$/;

function environment(root: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !notInherited.test(name));
  const path = (process.env.PATH ?? "").split(delimiter);
  const outside = path.filter((folder) => !folder.startsWith(join(checkout, "node_modules")));
  return {
    ...Object.fromEntries(inherited),
    PATH: [join(root, "node_modules/.bin"), ...outside].join(delimiter),
    ASTRO_TELEMETRY_DISABLED: "1",
    ASTRO_DISABLE_UPDATE_CHECK: "true",
    NEXT_TELEMETRY_DISABLED: "1",
    // Docusaurus has no telemetry, but it does look for a newer version.
    NO_UPDATE_NOTIFIER: "1",
    NO_COLOR: "1",
    // A project starts Astro or Vite many times, and this keeps the compiled code between starts.
    NODE_COMPILE_CACHE: join(root, "../node-cache"),
  };
}

function launch(root: string, command: string, args: string[]) {
  const child = spawn(command, args, { cwd: root, env: environment(root) });
  let text = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (chunk) => {
      text += chunk;
    });
  }
  const output = () => stripVTControlCharacters(text);
  const finished = once(child, "close").then(([status]) => ({ status, output: output() }));
  return { child, output, finished };
}

function start(root: string, command: string, args: string[]): Promise<Server> {
  const { child, output, finished } = launch(root, command, args);
  async function stop() {
    child.kill();
    await finished;
  }
  return new Promise((resolve, reject) => {
    child.stdout.on("data", () => {
      const url = /http:\/\/(localhost|127\.0\.0\.1):\d+(?=[/\s])/.exec(output())?.[0];
      if (url) resolve({ url: `${url}/`, stop });
    });
    finished.then(() => reject(new Error(`${command} ended early:\n${output()}`)), reject);
  });
}

function projectAt(root: string): Project {
  return {
    root,
    run: (command, ...args) => launch(root, command, args).finished,
    async succeed(command, ...args) {
      const { status, output } = await launch(root, command, args).finished;
      if (status === 0) return output;
      throw new Error(`${[command, ...args].join(" ")} exited with ${status}:\n${output}`);
    },
    start: (command, ...args) => start(root, command, args),
    read: (path) => readFile(join(root, path), "utf8"),
    async write(path, text) {
      await mkdir(dirname(join(root, path)), { recursive: true });
      await writeFile(join(root, path), text);
    },
  };
}

/**
 * Copies `fixtures/hosts/<name>` to a new folder outside the checkout, over the `shared` folders
 * of `fixtures/hosts`.
 */
async function copyProject(name: string, shared: string[] = []): Promise<Project> {
  const root = await mkdtemp(join(inject("hosts").folder, `${name}-`));
  for (const layer of [...shared, name]) {
    await cp(join(checkout, "fixtures/hosts", layer), root, { recursive: true });
  }
  return projectAt(root);
}

/** Copies a fixture, and installs its dependencies and the packed package there with npm. */
export async function installProject(name: string, ...shared: string[]): Promise<Project> {
  const project = await copyProject(name, shared);
  const { tarball } = inject("hosts");
  await project.succeed("npm", "install", tarball, "--prefer-offline", "--no-audit", "--no-fund");
  return project;
}

/** As `installProject`, with pnpm, which does not hoist our dependencies into the project. */
export async function installProjectWithPnpm(name: string): Promise<Project> {
  const project = await copyProject(name);
  const add = ["pnpm@12", "add", inject("hosts").tarball, "--prefer-offline"];
  await project.succeed("npm", "exec", "--yes", "--prefer-offline", "--", ...add);
  return project;
}
