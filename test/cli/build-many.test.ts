import { mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { bad, good } from "./sample-plans.ts";
import { after, before, git, planFor, tempRepository, write } from "./verify-setup.ts";

const build = (cwd: string, ...args: string[]) => runInProcess(["build", ...args], { cwd });
const bodyOf = async (...path: string[]) =>
  /<body>(.*)<script>/s.exec(await readFile(join(...path), "utf8"))[1];

describe("--out-dir", () => {
  test("gives each plan a page of its own, and links to each from the index", async () => {
    const pages = {
      "A.mdx": "A.mdx.html",
      "a.md": "a.md.html",
      "b.mdx": "b.mdx.html",
      "b.html/c.mdx": "b.html/c.html",
      "index.mdx": "index.mdx-2.html",
      "index.mdx.mdx": "index.mdx.html",
      "sub/index.mdx": "sub/index.html",
      "x: #1.mdx": "x: #1.html",
    };
    const names = Object.keys(pages);
    const cwd = await tempFolder(
      Object.fromEntries(names.map((name) => [`plans/${name}`, `---\ntitle: "${name}"\n---\n`])),
    );
    expect((await build(cwd, "plans", "plans/a.md", "--out-dir", "out")).code).toBe(0);
    const links = (await bodyOf(cwd, "out/index.html")).matchAll(/<a href="(.*?)">(.*?)<\/a>/g);
    const linked = Array.from(links, ([, href, title]) => [title, decodeURIComponent(href)]);
    expect(Object.fromEntries(linked)).toEqual(pages);
    for (const [title, page] of linked) {
      expect(await bodyOf(cwd, "out", page)).toContain(`>${title}</h1>`);
    }
  });

  test.each([
    ["html", "html"],
    ["markdown", "md"],
  ])("in %s, a link to another plan leads to its result", async (format, extension) => {
    const links = [
      "[inline](../my%20plan.mdx#rollout), [reference][r] and <a href='../my plan.mdx?tag'>tag</a>",
      "[clash](./a.md), [code](../other.mdx) and [web](https://example.com/a.md)",
      "[r]: <../my plan.mdx#reference>",
    ].join("\n\n");
    const cwd = await tempFolder({
      "plans/my plan.mdx": good,
      "plans/api/a.mdx": links,
      "plans/api/a.md": `${links}\n\n\`\`\`diff file=a.ts\n-a\n+b\n\`\`\`\n`,
    });
    expect((await build(cwd, "plans", "--out-dir", "out", "--format", format)).code).toBe(0);
    for (const name of ["a.mdx", "a.md"]) {
      const text = await readFile(join(cwd, `out/api/${name}.${extension}`), "utf8");
      for (const end of ["#rollout", "#reference", "?tag"]) {
        expect(text).toContain(`../my%20plan.${extension}${end}`);
      }
      for (const address of [`a.md.${extension}`, "../other.mdx", "https://example.com/a.md"]) {
        expect(text).toContain(address);
      }
    }
  });

  test.each([
    ["html", "a.html", /draft.*1 file changed.*<figure/s],
    [
      "markdown",
      "a.md",
      /draft · 1 file changed.*\*\*`a\.ts`\*\*.*\*\*Diff that names no file\*\*/s,
    ],
    ["json", "a.json", /"file": "a\.ts"/],
  ])("finds a Markdown plan and builds it as %s", async (format, name, expected) => {
    const fence = (info: string) => `\`\`\`${info}\n@@ -1 +1 @@\n-a\n+b\n\`\`\`\n\n`;
    const plan = `---\nstatus: draft\n---\n\n${fence("diff file=a.ts")}${fence("diff")}`;
    const cwd = await tempFolder({ "plans/a.md": plan, "plans/README.md": "# Plans\n" });
    const { code, stdout } = await build(cwd, "plans", "--out-dir", "out", "--format", format);
    expect(code).toBe(0);
    expect(stdout).not.toContain("README");
    expect(await readFile(join(cwd, "out", name), "utf8")).toMatch(expected);
  });

  test("shows the front matter as text, and lists a plan that has an error", async () => {
    const front = "---\nstatus: <b>draft\ndate: 2026-01-02\nowner: [core, docs]\n---\n";
    const cwd = await tempFolder({ "a.mdx": bad, "b.mdx": front + good });
    const { code, stdout, stderr } = await build(cwd, ".", "--out-dir", "out");
    expect({ code, stdout }).toEqual({
      code: 1,
      stdout: "Wrote out/b.html\nWrote out/index.html\n",
    });
    expect(stderr).toContain("hunk-count");
    for (const page of ["index.html", "b.html"]) {
      expect(await bodyOf(cwd, "out", page)).toMatch(
        /&lt;b&gt;draft.*2026-01-02.*core, docs.*1 file changed/,
      );
    }
    expect(await bodyOf(cwd, "out/index.html")).toMatch(
      /a\.mdx<\/h2><p[^>]*>This plan was not built/,
    );
  });

  test("says that a folder holds no plan, but refuses one that does not exist", async () => {
    const cwd = await tempFolder({});
    await mkdir(join(cwd, "plans"));
    expect((await build(cwd, "plnas", "--out-dir", "out")).code).toBe(2);
    expect(await readdir(cwd)).toEqual(["plans"]);
    expect((await build(cwd, "plans/", "--out-dir", "out")).code).toBe(0);
    expect(await bodyOf(cwd, "out/index.html")).toContain("No plans were found.");
  });

  test.each([
    [["a.md", "b.mdx"], "need '--out-dir"],
    [["a.md", "-o", "x", "--out-dir", "out"], "cannot be used with"],
    [["-", "--out-dir", "out"], "standard input"],
    [["a.md", "--ref", "main"], "needs '--verify'"],
    [["b.mdx", "a.md", "--out-dir", ".", "--format", "markdown"], "a.md: it is one of the plans"],
  ])("refuses %j and writes nothing", async (args, message) => {
    const cwd = await tempFolder({ "a.md": "# A\n", "b.mdx": good });
    expect(await build(cwd, ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
    expect(await readdir(cwd)).toEqual(["a.md", "b.mdx"]);
  });
});

describe("--verify", () => {
  const plan = ["a.txt", "b.txt"].map((file) => planFor(file)).join("\n");
  async function marked(cwd: string, ...args: string[]) {
    const { code } = await build(cwd, "plan.mdx", "--verify", ...args);
    const body = await bodyOf(cwd, "plan.html");
    const marks = Array.from(body.matchAll(/data-state="\w+">(\w+)/g), ([, label]) => label);
    return { code, marks, line: /Compared with ([^<]*)/.exec(body)[1].replace("&#x27;", "'") };
  }

  test("marks each diff, and names the commit only as far as it is true", async () => {
    const cwd = await tempRepository({ "a.txt": before, "b.txt": after });
    const commit = `commit ${git(cwd, ["rev-parse", "HEAD"]).toString().slice(0, 12)}`;
    write(cwd, { "plan.mdx": plan });
    const clean = {
      code: 0,
      marks: ["Pending", "Applied"],
      line: `${commit}: 1 pending, 1 applied.`,
    };
    expect(await marked(cwd)).toEqual(clean);

    write(cwd, { "a.txt": "other\n" });
    expect(await marked(cwd)).toEqual({
      code: 1,
      marks: ["Conflict", "Applied"],
      line: `a working tree that differs from ${commit} in 1 of the plan's files: 1 conflict, 1 applied.`,
    });
    expect(await marked(cwd, "--ref", "HEAD")).toEqual(clean);
    const { stdout } = await build(cwd, "plan.mdx", "--verify", "--format", "markdown");
    expect(stdout).toContain("**`a.txt`** · Modified · +1 -1 · Conflict");
  });

  test("does not take an ignored file for part of the commit", async () => {
    const cwd = await tempRepository({ "a.txt": before, ".gitignore": "b.txt\n" });
    write(cwd, { "plan.mdx": plan, "b.txt": after });
    const { stdout } = await build(cwd, "plan.mdx", "--verify", "--format", "json");
    expect(JSON.parse(stdout).verification.uncommitted).toEqual(["b.txt"]);
  });

  test("does not state a guess as a fact", async () => {
    const diff = planFor("a.txt", " one\n-two\n+2\n three\n");
    const cwd = await tempFolder({ "plan.mdx": diff, "a.txt": before + after });
    const { stdout } = await build(cwd, "plan.mdx", "--verify", "--format", "markdown");
    expect(stdout).toMatch(/\(1 not certain\).* · Probably /s);
  });

  test("works outside git", async () => {
    const cwd = await tempFolder({ "plan.mdx": plan, "a.txt": before, "b.txt": before });
    expect((await marked(cwd)).line).toBe("files that are in no commit: 2 pending.");
  });
});
