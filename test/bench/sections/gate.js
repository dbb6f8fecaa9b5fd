import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { commitFolder } from "../git.js";
import { local, node, race, time } from "../measure.js";

const source = (word) => `${"// header\n".repeat(20)}export const value = ${word};\n`;
const plan = (n) =>
  `# Plan ${n}\n\n<CodeDiff file="src/${n}.ts">\n\n\`\`\`diff\n@@ -20,2 +20,2 @@\n // header\n-export const value = 1;\n+export const value = 2;\n\`\`\`\n\n</CodeDiff>\n`;

/**
 * The costliest kind of history: no plan has a status, each has landed and been edited since, and the
 * change touches every plan's file. So the gate tries to rebase each one.
 */
function repositoryWith(count) {
  const repo = mkdtempSync(join(tmpdir(), "plandiff-bench-"));
  const writeAll = (folder, extension, text) => {
    mkdirSync(join(repo, folder), { recursive: true });
    for (let n = 0; n < count; n++) writeFileSync(join(repo, folder, n + extension), text(n));
  };
  writeAll("plans", ".mdx", plan);
  for (const word of [1, 2, 3]) {
    writeAll("src", ".ts", () => source(word));
    commitFolder(repo);
  }
  writeAll("src", ".ts", () => source(4));
  return repo;
}

export async function* rows() {
  const repos = [50, 500].map(repositoryWith);
  const run = (cwd) => () => node([local("../../dist/cli.js"), "gate", "--since", "HEAD"], { cwd });
  const [few, many] = await race(repos.map(run), 3);
  for (const repo of repos) rmSync(repo, { recursive: true });
  yield {
    measure: "gate: 50 plans that are history, then 500",
    ours: `${time(few)}, then ${time(many)}`,
    result: `${(many / few).toFixed(1)}× the time`,
    target: "10×",
    met: many / few <= 10,
  };
}
