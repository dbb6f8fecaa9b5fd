import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { findFirefox } from "./install-firefox.ts";

/** Starts a headless Firefox for one test, and gives its WebDriver BiDi address. */
function startFirefox(profile: string): Promise<string> {
  const path = findFirefox();
  if (!path) throw new Error("No Firefox found. Set PLANDIFF_FIREFOX to its path.");
  const settings = { "browser.download.folderList": 2, "browser.download.dir": profile };
  const lines = Object.entries(settings).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const child = spawn(path, ["--headless", "--profile", profile, "--remote-debugging-port=0"], {
    // With the last of these, Firefox refuses to connect to anything but this machine.
    env: { ...process.env, HOME: profile, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
  onTestFinished(async () => {
    child.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  return new Promise((resolve, reject) => {
    let log = "";
    child.stderr.on("data", (chunk) => {
      log += chunk;
      const [, address] = /BiDi listening on (\S+)\s/.exec(log) ?? [];
      if (address) resolve(`${address}/session`);
    });
    exited.then((reason) => reject(new Error(`Firefox stopped (${reason}).\n${log}`)));
  });
}

/** Opens a tab in a stock Firefox. Playwright's driver needs commands that Firefox ESR lacks. */
export async function firefoxTab() {
  const profile = mkdtempSync(join(tmpdir(), "plandiff-firefox-"));
  const socket = new WebSocket(await startFirefox(profile));
  await once(socket, "open");
  const errors: string[] = [];
  const replies = new Map();
  socket.on("message", (data) => {
    const message = JSON.parse(String(data));
    if (message.id) replies.get(message.id)(message);
    else if (message.params.level === "error") errors.push(message.params.text);
  });
  async function send(method: string, params: object) {
    const id = replies.size + 1;
    socket.send(JSON.stringify({ id, method, params }));
    const reply = await new Promise((resolve) => replies.set(id, resolve));
    if (reply.error) throw new Error(`${method}: ${reply.message}`);
    return reply.result;
  }

  await send("session.new", { capabilities: {} });
  await send("session.subscribe", { events: ["log.entryAdded"] });
  const { context } = await send("browsingContext.create", { type: "tab" });
  await send("browsingContext.setViewport", { context, viewport: { width: 1280, height: 800 } });
  const perform = (type: string, actions: object[]) =>
    send("input.performActions", { context, actions: [{ type, id: type, actions }] });

  return {
    /** What pages have thrown or logged as errors. */
    errors,
    /** The folder that downloads go to. */
    downloads: profile,
    goto: (url: string) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    reload: () => send("browsingContext.reload", { context, wait: "complete" }),
    /** Runs a function in the page. Its argument and its result are JSON. */
    async evaluate<T, A>(inPage: (argument: A) => T, argument?: A): Promise<Awaited<T>> {
      const { result, exceptionDetails } = await send("script.evaluate", {
        expression: `Promise.all([(${inPage})(${JSON.stringify(argument)})]).then(JSON.stringify)`,
        target: { context },
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return JSON.parse(result.value)[0];
    },
    hover: (x: number, y: number) => perform("pointer", [{ type: "pointerMove", x, y }]),
    click: (x: number, y: number) =>
      perform("pointer", [
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ]),
    press: (value: string) =>
      perform("key", [
        { type: "keyDown", value },
        { type: "keyUp", value },
      ]),
  };
}

/** WebDriver's codes for keys. */
export const keys = { enter: "\uE007", end: "\uE010", down: "\uE015" };
