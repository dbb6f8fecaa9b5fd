import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startReview } from "../cli/review-server.ts";
import { tempFolder } from "../cli/run-cli.ts";
import { noPoll } from "../cli/start-server.ts";
import { git, tempRepository, write } from "../cli/verify-setup.ts";
import { frames, scrollToMiddle } from "./chromium.ts";
import { changed, eventually, holdReply, reviewOpener } from "./review-change-page.ts";

const openReview = reviewOpener();

const lines = (name, count) =>
  Array.from({ length: count }, (_, at) => `const ${name}${at} = ${at};\n`).join("");

/** Scrolls a line to the middle, and returns a function that says how far it has moved since. */
async function readAt(page, code) {
  const line = page.locator("td.c:visible", { hasText: code });
  const start = await scrollToMiddle(line);
  return async () => {
    await frames(page);
    return Math.abs((await line.boundingBox()).y - start);
  };
}

describe("an update", () => {
  test.each(["Unified", "Split"])("keeps the reader's place in the %s view", async (view) => {
    const cwd = await changed({ "long.ts": lines("line", 400) });
    const { page, text, title, names, pick } = await openReview(cwd);
    await pick("long.ts");
    const long = page.getByRole("figure", { name: "long.ts" });
    const button = long.getByRole("button", { name: view });
    await button.click();
    await long.getByRole("cell", { name: "3", exact: true }).click();
    await page.getByLabel("Filter files").fill("long");
    await page.keyboard.press("Escape");
    await page.keyboard.type(".ts");
    await button.focus();
    const drift = await readAt(page, "line200 ");

    write(cwd, { "long.ts": lines("above", 30) + lines("line", 400), "0.ts": "new\n" });
    await eventually(() => text(".diff")).toContain("above29");
    expect(await drift()).toBeLessThan(3);
    expect(await title()).toBe("long.ts");
    await eventually(names).toContain("0.ts");
    expect(await button.getAttribute("aria-pressed")).toBe("true");
    expect(await text(":focus")).toBe(view);
    expect(await page.getByLabel("Filter files").inputValue()).toBe(".ts");
    expect(await text("tr[data-target]")).toContain("above2 ");
  });

  test("keeps the line being read as its file grows large and is renamed, then goes on to the next", async () => {
    const cwd = await changed({
      "long.ts": lines("line", 300),
      "m.ts": lines("next", 99),
      "z.ts": lines("last", 300),
    });
    const { page, review, text, title, pick } = await openReview(cwd);
    await pick("long.ts");
    const drift = await readAt(page, "line200 ");

    write(cwd, { "long.ts": lines("line", 1600) });
    await eventually(() => text(".diff")).toContain("line1599");
    expect(await drift()).toBeLessThan(3);

    // A capture that is under way during the rename may find neither name, so the page waits it out.
    const paths = async () => (await review.api("state")).body.files.map(({ path }) => path);
    await page.route("**/api/state?*", (route) => route.abort());
    renameSync(join(cwd, "long.ts"), join(cwd, "longer.ts"));
    await eventually(paths).toContain("longer.ts");
    await page.unroute("**/api/state?*");
    await eventually(title).toBe("longer.ts");
    await eventually(drift).toBeLessThan(3);

    git(cwd, ["add", "longer.ts"]);
    git(cwd, ["commit", "-m", "Add it"]);
    expect(await page.locator(".pd-message").getAttribute("data-text")).toBe(
      "longer.ts is no longer in the change.",
    );
    expect(await title()).toBe("m.ts");
  });

  test("above expanded context leaves those lines open, and opens no others", async () => {
    const cwd = await tempRepository({ "a.ts": lines("line", 300) });
    const edit = (...numbers) =>
      lines("line", 300).replace(new RegExp(`= (${numbers.join("|")});`, "g"), "=\n  edited$1;");
    write(cwd, { "a.ts": edit(100, 200) });
    const { page, text } = await openReview(cwd);
    const extra = () => page.locator(".live-extra:visible").allTextContents();
    const opened = lines("line", 197).trimEnd().split("\n").slice(-20);
    await page.getByRole("button", { name: "Show the previous 20 lines" }).nth(1).click();
    await eventually(extra).toEqual(opened);
    const drift = await readAt(page, "line190 ");

    write(cwd, { "a.ts": edit(30, 100, 200) });
    await eventually(() => text(".diff")).toContain("edited30");
    expect(await extra()).toEqual(opened);
    expect(await drift()).toBeLessThan(3);
  });

  test("leaves an unchanged diff alone, and drops a file that leaves", async () => {
    const cwd = await changed();
    const { page, text, names, pick } = await openReview(cwd);
    await pick("b.ts");
    await eventually(() => text(".diff")).toContain("let b = 2");
    const figure = await page.getByRole("figure", { name: "b.ts" }).elementHandle();
    write(cwd, { "d.ts": "new\n" });
    await eventually(names).toContain("d.ts");
    expect(await figure.evaluate((element) => element.isConnected)).toBe(true);

    write(cwd, { "b.ts": "let b = 1;\n" });
    await eventually(names).toEqual(["a.ts", "c.ts", "d.ts"]);
    expect(await text(".diff")).not.toContain("let b");
    write(cwd, { "a.ts": "let a = 1;\n", "c.ts": "let c = 1;\n" });
    rmSync(join(cwd, "d.ts"));
    await eventually(() => text("main")).toContain("No changes");
  });

  test("ends a Viewed mark when the diff's lines change, but not when they only move", async () => {
    const cwd = await tempRepository({ "a.ts": lines("line", 40), "b.ts": "old\n" });
    const edit = (value) => lines("line", 40).replace("= 30;", `= ${value};`);
    write(cwd, { "a.ts": edit("one") });
    const { page, text } = await openReview(cwd);
    await eventually(() => text(".diff")).toContain("one");
    await page.getByLabel("Viewed", { exact: true }).check();
    write(cwd, { "a.ts": `above\n${lines("line", 40)}` });
    git(cwd, ["commit", "-am", "Add a line above"]);
    write(cwd, { "a.ts": `above\n${edit("one")}`, "b.ts": "new\n" });
    await eventually(() => text(".frame-heading")).toContain("1 of 2 viewed");
    write(cwd, { "a.ts": `above\n${edit("two")}` });
    await page.locator("td.c", { hasText: "two" }).waitFor();
    expect(await text(".frame-heading")).toContain("0 of 2 viewed");
  });

  test("comes by polling once the stream has dropped", async () => {
    const cwd = await changed();
    let streams = 0;
    const { text, status } = await openReview(cwd, {
      prepare: (page) =>
        page.route("**/api/events*", (route) =>
          streams++ ? route.abort() : route.fulfill({ contentType: "text/event-stream", body: "" }),
        ),
    });
    await eventually(() => streams).toBeGreaterThan(1);
    write(cwd, { "a.ts": "let polled;\n" });
    await eventually(() => text(".diff")).toContain("polled");
    expect(await status()).toBe("Live");
  });

  test.each(["state", "files"])("is not undone by a late reply from /api/%s", async (route) => {
    const cwd = await changed();
    const { page, text } = await openReview(cwd);
    await eventually(() => text(".diff")).toContain("let a = 2");
    const { held, deliver } = await holdReply(page, route, /overtaken|"added":2/);
    write(cwd, { "a.ts": "overtaken\novertaken\n" });
    await held();
    write(cwd, { "a.ts": "newest\n" });
    await eventually(() => text(".diff")).toContain("newest");
    await deliver();
    expect(await text(".diff")).toContain("newest");
    expect(await text("[aria-current]")).toBe("a.ts+1-1");
  });
});

describe("a diff", () => {
  test("that cannot be loaded says so, and is tried again", async () => {
    const { page, text } = await openReview(await changed(), {
      prepare: (page) => page.route("**/api/files/*", (route) => route.abort()),
    });
    await eventually(() => text("[role=alert]")).toContain("Cannot load this diff");
    await page.unrouteAll();
    await eventually(() => text(".diff")).toContain("let a = 2");
    await eventually(() => text("[role=alert]")).toBe("");
  });

  test("is fetched only when the reader nears it, out of 2,000", async () => {
    const cwd = await tempRepository({ "README.md": "\n" });
    const paths = Array.from({ length: 2000 }, (_, at) => `src/${at % 40}/file-${at}.ts`);
    write(cwd, Object.fromEntries(paths.map((path) => [path, `// in ${path}\n`])));
    const fetched = [];
    const { page, text, title, names } = await openReview(cwd, {
      ...noPoll,
      prepare: async (page) =>
        page.on("request", (each) => each.url().includes("/files/") && fetched.push(each.url())),
    });
    expect(await names()).toHaveLength(2000);
    await page.locator('[title^="src/39/file-1999.ts"]').click();
    await eventually(() => text(".diff")).toContain("in src/39/file-1999.ts");
    expect(await title()).toBe("file-1999.ts");
    expect(fetched.length).toBeLessThan(80);
    expect(new Set(fetched).size).toBe(fetched.length);
  });
});

describe("the page", () => {
  test("filters and moves by the keyboard, but not while the reader types", async () => {
    const cwd = await changed({ "lib/jk.ts": "new\n", "lib/other.ts": "new\n" });
    const { page, text, title, names } = await openReview(cwd);
    const opens = async (key, name) => {
      await page.keyboard.press(key);
      await eventually(title).toBe(name);
    };
    await opens("k", "a.ts");
    await opens("j", "b.ts");
    await opens("ArrowRight", "c.ts");
    await opens("ArrowLeft", "b.ts");
    const { hash } = new URL(page.url());
    await page.keyboard.type("/jk");
    await eventually(names).toEqual(["jk.ts"]);
    expect(new URL(page.url()).hash).toBe(hash);
    await page.keyboard.type("x");
    await eventually(() => text("nav")).toContain("No file matches.");
    await page.keyboard.press("Escape");
    await page.keyboard.type("LIB ts");
    await eventually(names).toEqual(["jk.ts", "other.ts"]);
    await opens("Enter", "jk.ts");
    await page.keyboard.press("/");
    await page.keyboard.press("ArrowDown");
    await opens("ArrowDown", "other.ts");
    expect(await text(":focus")).toContain("other.ts");
  });

  test("scrolls the diff by the keyboard before anything has the focus", async () => {
    const { page, text } = await openReview(await changed({ "b.ts": lines("line", 300) }));
    await page.keyboard.press("j");
    await eventually(() => text(".diff")).toContain("line299");
    await frames(page);
    await page.keyboard.press("PageDown");
    await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(600);
  });

  test("opens the file that an address from the first release names", async () => {
    const { page, review, title } = await openReview(await changed());
    const { files } = (await review.api("state")).body;
    await page.goto(`${review.url}&file=${files[1].id}`);
    await eventually(title).toBe("b.ts");
  });

  test("comes back to its file and line after a reload", async () => {
    const { page, text, title, pick } = await openReview(
      await changed({ "long.ts": lines("line", 300) }),
    );
    await pick("long.ts");
    await scrollToMiddle(page.locator('td:text-is("250")'));
    await page.locator('td:text-is("250")').click();
    await page.reload();
    await eventually(() => text("[data-target]")).toContain("line249");
    expect(await title()).toBe("long.ts");
    const top = async () => (await page.locator("[data-target]").boundingBox()).y;
    await eventually(async () => Math.abs((await top()) - 400)).toBeLessThan(150);
    await pick("a.ts");
    await eventually(() => text("[data-target]")).toBe("");
  });

  test.each(["file", "reply"])(
    "keeps its place while the snapshot's %s is corrupt",
    async (part) => {
      const cwd = await changed({ "long.ts": lines("line", 400) });
      const output = join(await tempFolder(), "snapshot.json");
      const { page, review, text, status, title, names, pick } = await openReview(cwd, {
        args: ["--output", output],
      });
      await pick("long.ts");
      await page
        .getByRole("figure", { name: "long.ts" })
        .getByRole("button", { name: "Split" })
        .click();
      const drift = await readAt(page, "line200 ");
      const expectKept = async () => {
        expect(await title()).toBe("long.ts");
        expect(await text(".file:has-text('long.ts') [aria-pressed=true]")).toBe("Split");
        expect(await drift()).toBeLessThan(3);
      };

      if (part === "file") {
        // The server mends the file at its next check, so it is damaged until the page is seen to know.
        await eventually(async () => {
          writeFileSync(output, "{ corrupt");
          await review.api("state");
          return status();
        }).toBe("Out of date: the snapshot's file is missing or damaged");
      } else {
        await page.route("**/api/state*", (route) => route.fulfill({ body: '{"version":99,"fi' }));
        write(cwd, { "z.ts": "new\n" });
        await eventually(status).toMatch(/^Reconnecting… .*cannot be read/);
      }
      expect(await names()).toEqual(["a.ts", "b.ts", "c.ts", "long.ts"]);
      await expectKept();

      await page.unrouteAll();
      write(cwd, { "z.ts": "new\n" });
      await eventually(names).toContain("z.ts");
      await eventually(status).toBe("Live");
      await expectKept();
    },
  );

  test("points to the printed URL when its token is old or missing", async () => {
    const cwd = await changed();
    const { page, review, text, status, names } = await openReview(cwd);
    await review.stop();
    await startReview(["--port", new URL(review.url).port], { cwd });
    await eventually(status).toBe("No access. Open the URL that plandiff review printed.");
    expect(await names()).toEqual(["a.ts", "b.ts", "c.ts"]);
    await page.goto(review.origin);
    expect(await text("body")).toMatch(/Open the .*URL that .* printed/);
  });

  test("keeps everything while the capture fails or the server is gone", async () => {
    const cwd = await changed();
    const { review, text, status, names } = await openReview(cwd);
    expect(await text("header")).toMatch(/[\da-f]{7} → working tree3 files\+3-3$/);
    await eventually(() => text(".diff")).toContain("let a = 2");
    renameSync(join(cwd, ".git"), join(cwd, "aside"));
    await eventually(status).toMatch(/^Out of date: .*git/);
    renameSync(join(cwd, "aside"), join(cwd, ".git"));
    await eventually(status).toBe("Live");
    await review.stop();
    await eventually(status).toContain("The server does not answer");
    expect(await names()).toEqual(["a.ts", "b.ts", "c.ts"]);
    expect(await text(".diff")).toContain("let a = 2");
  });
});
