import { tempFolder } from "./run-cli.ts";
import { serverInProcess, spawnedServer } from "./start-server.ts";

/**
 * Starts `plandiff review` with a home and a temporary folder of its own, and stops it when the
 * test ends. Until then, the test's process has the review's folder and environment.
 */
export async function startReview(
  args: string[],
  { env = {}, ...options },
  start = serverInProcess,
) {
  const [temp, home] = await Promise.all([tempFolder(), tempFolder()]);
  const own = { TMPDIR: temp, HOME: home, XDG_CACHE_HOME: undefined, XDG_DATA_HOME: undefined };
  const { connect, ...controls } = start(["review", "--no-open", ...args], {
    ...options,
    env: { ...own, ...env },
  });
  return { ...(await connect("stdout")), temp, ...controls };
}

/** Starts the built `plandiff review` in a process of its own, which costs far more. */
export const spawnReview = (args: string[], options) => startReview(args, options, spawnedServer);
