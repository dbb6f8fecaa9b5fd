import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { commitFolder } from "../git.js";
import { local, node, race, time } from "../measure.js";

const count = 2000;

function writeFile(repo, file, version) {
  const line = (_, n) => `export const value${file}_${n} = ${n === 50 ? version : n};\n`;
  const path = join(repo, `module${file % 100}`, `file${file}.ts`);
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, Array.from({ length: 100 }, line).join(""));
  // Git reads a file again if it is as new as the index.
  utimesSync(path, version, version);
}

/** What collecting adds to `send`: the same cold command, inside a repository and outside one. */
export async function* sendRows() {
  const [repo, plain] = [0, 1].map(() => mkdtempSync(join(tmpdir(), "plandiff-bench-")));
  try {
    for (let file = 0; file < count; file++) writeFile(repo, file, 1);
    commitFolder(repo);
    for (let file = count - 10; file < count + 2; file++) writeFile(repo, file, 2);
    const send = (cwd, flags, files) => () => {
      const command = ["--", "sh", "-c", "echo more >> notes.txt"];
      const args = [local("../../dist/cli.js"), "send", "--to=stdout", "--json", ...flags];
      const { diffSummary = "0" } = JSON.parse(node([...args, ...command], { cwd }));
      if (Number.parseInt(diffSummary, 10) !== files) throw new Error(`It sent: ${diffSummary}`);
    };
    const tasks = [send(plain, [], 0), send(repo, [], 13), send(repo, ["--since-start"], 1)];
    const [without, ...times] = await race(tasks, 21);
    for (const [index, name] of ["`send`", "`send --since-start`"].entries()) {
      yield {
        measure: `${name} in ${count.toLocaleString("en")} files, 13 of them changed`,
        ours: time(times[index]),
        theirs: `with no repository: ${time(without)}`,
        result: `adds ${time(times[index] - without)}`,
        target: "under 200 ms",
        met: times[index] - without < 200,
      };
    }
  } finally {
    for (const folder of [repo, plain]) rmSync(folder, { recursive: true });
  }
}
