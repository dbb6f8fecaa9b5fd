import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { chromium } from "playwright-core";

// The headless shell has no window to draw, so it opens a page in a quarter of the time.
const names = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

/** The Chromium to test with: `PLANDIFF_CHROMIUM`, else one on the PATH, else Playwright's. */
export function findChromium(): string | undefined {
  const setting = process.env.PLANDIFF_CHROMIUM;
  if (setting) {
    if (existsSync(setting)) return setting;
    throw new Error(`PLANDIFF_CHROMIUM is ${setting}, but there is no such file.`);
  }
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

/** Whether `aptInstall` can work here. */
export function isRootOnDebian(): boolean {
  const release = "/etc/os-release";
  if (process.getuid?.() !== 0 || !existsSync(release)) return false;
  return /^ID=debian$/m.test(readFileSync(release, "utf8"));
}

function run(command: string, ...args: string[]): void {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  execFileSync(command, args, { stdio: "inherit", env });
}

/** Installs Debian packages. */
export function aptInstall(...packages: string[]): void {
  run("apt-get", "update", "-qq");
  run("apt-get", "install", "-y", "-qq", "--no-install-recommends", ...packages);
}

/** Vitest's global set-up: installs a Chromium where there is none. */
export default function installChromium(): void {
  if (findChromium()) return;
  if (isRootOnDebian()) {
    console.log("No Chromium found. Installing Debian's headless shell for the browser tests.");
    aptInstall("chromium-headless-shell", "fonts-dejavu-core");
  } else {
    console.log("No Chromium found. Installing Playwright's for the browser tests.");
    const manifest = createRequire(import.meta.url).resolve("playwright-core/package.json");
    run(process.execPath, join(dirname(manifest), "cli.js"), "install", "--no-shell", "chromium");
  }
}
