import { cpus, totalmem } from "node:os";

const sections = [
  "render",
  "parse",
  "stress",
  "check",
  "capture",
  "scaling",
  "verify-scaling",
  "limits",
  "repair",
  "gate",
  "threads",
  "editor",
  "browser",
];
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !sections.includes(name));
if (unknown) {
  console.error(`There is no section "${unknown}". Choose from: ${sections.join(", ")}.`);
  process.exit(2);
}

const memory = Math.round(totalmem() / 2 ** 30);
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${memory} GiB\n`);
console.log("| Measure | plandiff | Beside | Result | Target |\n| --- | --- | --- | --- | --- |");
for (const name of asked.length > 0 ? asked : sections) {
  const { rows } = await import(`./sections/${name}.js`);
  for await (const { measure, ours, theirs = "", result = "", target, met } of rows()) {
    console.log(
      `| ${measure} | ${ours} | ${theirs} | ${result} | ${target}${met ? "" : ", **missed**"} |`,
    );
    if (!met) process.exitCode = 1;
  }
}
