// Stand-ins for other systems. Each is an environment that patches Node in the command's process.

function preloading(script: string) {
  const whole = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import net from "node:net";
    import { constants } from "node:os";
    import { basename, dirname, join } from "node:path";
    const failure = (code, syscall) =>
      Object.assign(new Error(code), { code, syscall, errno: -constants.errno[code] });
    const wrap = (object, name, around) => {
      const real = object[name];
      object[name] = (...args) => around(real, ...args);
    };
    ${script}
    syncBuiltinESMExports();`;
  const url = `data:text/javascript;base64,${Buffer.from(whole).toString("base64")}`;
  return { NODE_OPTIONS: `--import=${url}` };
}

/** A sandbox that denies sockets, and lets a command write only in some folders. */
export function sandbox(...writable: string[]) {
  return preloading(`
    for (const [type, call] of [[net.Server, "listen"], [net.Socket, "connect"]])
      type.prototype[call] = function () {
        process.nextTick(() => this.emit("error", failure("EPERM", call)));
        return this;
      };
    const isOutside = (path) => !${JSON.stringify(writable)}.some((each) => String(path).startsWith(each));
    wrap(fs, "mkdir", (real, path, ...rest) =>
      isOutside(path) ? rest.at(-1)(failure("EROFS", "mkdir")) : real(path, ...rest));
    wrap(fs.promises, "open", (real, path, flags = "r", mode) =>
      flags !== "r" && isOutside(path) ? Promise.reject(failure("EROFS", "open")) : real(path, flags, mode));`);
}

/** A disk on which a name finds a file in any letter case. */
export const diskIgnoringCase = preloading(`
  const find = (path) => {
    if (typeof path !== "string" || dirname(path) === path) return path;
    const [folder, name] = [find(dirname(path)), basename(path)];
    const names = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(folder) : [];
    const same = names.find((each) => each.normalize().toLowerCase() === name.normalize().toLowerCase());
    return join(folder, same ?? name);
  };
  for (const name of ["lstat", "stat", "readFile", "readlink", "readdir"])
    wrap(fs.promises, name, async (real, path, ...rest) => real(find(path), ...rest));`);

/** Windows with a scanner that has a file open, so that the first renames fail. */
export function scanner(failures: number) {
  return preloading(`
    let left = ${failures};
    wrap(fs.promises, "rename", async (real, from, to) => {
      if (left-- > 0) throw failure("EPERM", "rename");
      return real(from, to);
    });`);
}

/** Sends the process a signal at the worst moment: after its last check, before its first rename. */
export function signalBeforeRename(signal: NodeJS.Signals) {
  return preloading(`
    let isFirst = true;
    wrap(fs.promises, "rename", (real, from, to) => {
      if (isFirst) {
        fs.writeSync(2, String(process.pid));
        process.kill(process.pid, "${signal}");
      }
      isFirst = false;
      return real(from, to);
    });`);
}
