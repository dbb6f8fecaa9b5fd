import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { preview } from "astro";
import { globSync } from "tinyglobby";

const root = fileURLToPath(new URL("../../site", import.meta.url));

/** The built manual on a loopback port. */
export interface ServedSite {
  origin: string;
  /** The path of every page. */
  paths: string[];
  close(): Promise<void>;
}

/** Builds the manual into `site/dist` with the package in `dist`, and serves it. */
export async function serveSite(): Promise<ServedSite> {
  process.env.ASTRO_TELEMETRY_DISABLED = "1";
  const require = createRequire(join(root, "package.json"));
  const manifest = require.resolve("astro/package.json");
  const astro = join(dirname(manifest), require(manifest).bin.astro);
  // Vitest exports its own Vite settings, which Astro would take for the site's.
  const { BASE_URL, DEV, MODE, NODE_ENV, PROD, SSR, ...env } = process.env;
  await promisify(execFile)(process.execPath, [astro, "build"], { cwd: root, env });

  const server = await preview({
    root,
    configFile: false,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  const { port } = server.server.address();
  return {
    origin: `http://127.0.0.1:${port}`,
    paths: globSync("**/*.html", { cwd: join(root, "dist") })
      .map((file) => `/${file.replace(/index\.html$/, "")}`)
      .sort(),
    close: () => server.stop(),
  };
}
