import { readFileSync } from "node:fs";
import { join } from "node:path";
import { minVersion, satisfies } from "semver";
import { expect, test } from "vitest";
import { checkout } from "./working-tree.ts";

const { packages } = JSON.parse(readFileSync(join(checkout, "package-lock.json"), "utf8"));
const locked = Object.entries(packages);

test("every locked package accepts the oldest Node that plandiff does", () => {
  const oldest = minVersion(packages[""].engines.node);
  const tooNew = locked
    .filter(([, { engines }]) => !satisfies(oldest, engines?.node ?? "*"))
    .map(([path, { engines }]) => `${path} needs Node ${engines.node}`);

  expect(tooNew, "Hold these back with `overrides` in package.json").toEqual([]);
});

test("the lockfile names no registry, so that it installs from any", () => {
  const pinned = locked.filter(([, { resolved = "" }]) => resolved.includes("://"));

  expect(pinned.map(([path]) => path)).toEqual([]);
});
