import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { cliPath, tempFolder } from "./run-cli.ts";

/** Starts `plandiff review` with a temporary folder of its own, and stops it when the test ends. */
export async function startReview(args: string[], { cwd, env = {} }) {
  const [temp, home] = await Promise.all([tempFolder(), tempFolder()]);
  const own = {
    TMPDIR: temp,
    HOME: home,
    XDG_CACHE_HOME: undefined,
    XDG_DATA_HOME: undefined,
    NODE_ENV: undefined,
  };
  const child = spawn(process.execPath, [cliPath, "review", "--no-open", ...args], {
    cwd,
    env: { ...process.env, ...own, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  let stdout = "";
  child.stdout.on("data", (chunk) => {
    stdout += chunk;
  });
  const closed = once(child, "close");
  /** Interrupts it as Ctrl-C does, and waits for its end. */
  const stop = async () => {
    if (!child.killed) child.kill("SIGINT");
    const [code, signal] = await closed;
    return { code, signal, stderr };
  };
  onTestFinished(async () => void (await stop()));

  const [url] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    closed.then(([code]) => Promise.reject(new Error(`review exited with ${code}: ${stderr}`))),
  ]);
  const { origin, searchParams } = new URL(url);
  const token = searchParams.get("token");

  /** Calls a route under `/api`. A body makes it a POST. */
  const api = async (path: string, body?: unknown, method = body ? "POST" : "GET") => {
    const response = await fetch(`${origin}/api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, body: text ? JSON.parse(text) : undefined };
  };
  /** Waits for it to end by itself. */
  const ended = () => closed.then(([code]) => ({ code, stdout }));
  return { url, origin, token, temp, api, stop, ended, child };
}
