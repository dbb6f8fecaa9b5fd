import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { aptInstall, isRootOnDebian } from "./install-chromium.ts";

/** The Firefox to test with: `PLANDIFF_FIREFOX`, else one on the PATH. */
export function findFirefox(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = ["firefox-esr", "firefox"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.PLANDIFF_FIREFOX || onPath.find((path) => existsSync(path));
}

/** Vitest's global set-up: installs Debian's Firefox where it can. Elsewhere, its test fails. */
export default function installFirefox(): void {
  if (findFirefox() || !isRootOnDebian()) return;
  console.log("No Firefox found. Installing Debian's for the browser tests.");
  aptInstall("firefox-esr", "fonts-dejavu-core");
}
