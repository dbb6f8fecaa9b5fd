import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startReview } from "../cli/review-server.ts";
import { tempFolder } from "../cli/run-cli.ts";
import { tempRepository, write } from "../cli/verify-setup.ts";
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
    const button = page.getByRole("button", { name: view });
    await button.click();
    await page.getByRole("cell", { name: "3", exact: true }).click();
    await page.getByLabel("Filter files").fill("long");
    await page.keyboard.press("Escape");
    await page.keyboard.type(".ts");
    await button.focus();
    const drift = await readAt(page, "line200 ");

    write(cwd, { "long.ts": lines("above", 30) + lines("line", 400), "0.ts": "new\n" });
    await eventually(() => text(".diff")).toContain("above29");
    expect(await drift()).toBeLessThan(3);
    expect(await title()).toBe("long.ts");
    expect(await names()).toContain("0.ts");
    expect(await button.getAttribute("aria-pressed")).toBe("true");
    expect(await text(":focus")).toBe(view);
    expect(await page.getByLabel("Filter files").inputValue()).toBe(".ts");
    expect(await text("tr[data-target]")).toContain("above2 ");
  });

  test("leaves an unchanged diff alone, and moves on from a file that leaves", async () => {
    const cwd = await changed();
    const { page, text, title, names, pick } = await openReview(cwd);
    await pick("b.ts");
    await eventually(() => text(".diff")).toContain("let b = 2");
    const figure = await page.locator(".plandiff").elementHandle();
    write(cwd, { "d.ts": "new\n" });
    await eventually(names).toContain("d.ts");
    expect(await figure.evaluate((element) => element.isConnected)).toBe(true);

    write(cwd, { "b.ts": "let b = 1;\n" });
    await eventually(title).toBe("c.ts");
    expect(await text(":focus")).toContain("c.ts");
    write(cwd, { "a.ts": "let a = 1;\n", "c.ts": "let c = 1;\n" });
    rmSync(join(cwd, "d.ts"));
    await eventually(() => text("#main")).toContain("No changes");
  });

  test("comes by polling once the stream has dropped", async () => {
    const cwd = await changed();
    let streams = 0;
    const { text } = await openReview(cwd, {
      prepare: (page) =>
        page.route("**/api/events*", (route) =>
          streams++ ? route.abort() : route.fulfill({ contentType: "text/event-stream", body: "" }),
        ),
    });
    await eventually(() => streams).toBeGreaterThan(1);
    write(cwd, { "a.ts": "let polled;\n" });
    await eventually(() => text(".diff")).toContain("polled");
    expect(await text(".reconnecting")).toBe("");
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
  test("that comes after the reader has moved on is not shown", async () => {
    const { page, text, pick } = await openReview(await changed({ "z.ts": "slow\n" }));
    const { held, deliver } = await holdReply(page, "files", /slow/);
    await pick("z.ts");
    await held();
    expect(await page.getByLabel("Loading the diff").count()).toBe(1);
    await pick("a.ts");
    await deliver();
    expect(await text(".diff")).toContain("let a = 2");
  });

  test("that cannot be loaded says so, and is tried again", async () => {
    const { page, text } = await openReview(await changed(), {
      prepare: (page) => page.route("**/api/files/*", (route) => route.abort()),
    });
    await eventually(() => text("[role=alert]")).toContain("Cannot load this diff");
    await page.unrouteAll();
    await eventually(() => text(".diff")).toContain("let a = 2");
    await eventually(() => text("[role=alert]")).toBe("");
  });

  test("is fetched only for the open file and its neighbours, out of 2,000", async () => {
    const cwd = await tempRepository({ "README.md": "\n" });
    const paths = Array.from({ length: 2000 }, (_, at) => `src/${at % 40}/file-${at}.ts`);
    write(cwd, Object.fromEntries(paths.map((path) => [path, `// in ${path}\n`])));
    const fetched = [];
    const { page, text, names } = await openReview(cwd, {
      prepare: async (page) =>
        page.on("request", (each) => each.url().includes("/files/") && fetched.push(each.url())),
    });
    expect(await names()).toHaveLength(2000);
    await eventually(() => fetched).toHaveLength(2);
    await page.locator('[title^="src/39/file-1999.ts"]').click();
    await eventually(() => text(".diff")).toContain("in src/39/file-1999.ts");
    await eventually(() => fetched).toHaveLength(5);
    await page.keyboard.press("k");
    await eventually(() => fetched).toHaveLength(6);
    expect(new Set(fetched).size).toBe(6);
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
    await page.keyboard.type("/jk");
    await eventually(names).toEqual(["jk.ts"]);
    expect(await title()).toBe("b.ts");
    await page.keyboard.type("x");
    await eventually(() => text("nav")).toContain("No file matches.");
    await page.keyboard.press("Escape");
    await page.keyboard.type("LIB ts");
    await eventually(names).toEqual(["jk.ts", "other.ts"]);
    await opens("Enter", "jk.ts");
    await opens("ArrowDown", "other.ts");
    expect(await text(":focus")).toContain("other.ts");
  });

  test("scrolls the diff by the keyboard before anything has the focus", async () => {
    const { page, text } = await openReview(await changed({ "b.ts": lines("line", 300) }));
    await page.keyboard.press("j");
    await eventually(() => text(".diff")).toContain("line299");
    await frames(page);
    await page.keyboard.press("PageDown");
    await eventually(() => page.locator("#main").evaluate((it) => it.scrollTop)).toBeGreaterThan(
      400,
    );
  });

  test("comes back to its file and line after a reload", async () => {
    const { page, text, title, pick } = await openReview(
      await changed({ "long.ts": lines("line", 300) }),
    );
    await pick("long.ts");
    await page.locator('td:text-is("250")').dispatchEvent("click");
    await page.reload();
    await eventually(() => text("[data-target]")).toContain("line249");
    expect(await title()).toBe("long.ts");
    const top = async () => (await page.locator("[data-target]").boundingBox()).y;
    await eventually(async () => Math.abs((await top()) - 400)).toBeLessThan(150);
    await pick("a.ts");
    await eventually(() => new URL(page.url()).hash).toBe("");
  });

  test.each(["file", "reply"])(
    "keeps its place while the snapshot's %s is corrupt",
    async (part) => {
      const cwd = await changed({ "long.ts": lines("line", 400) });
      const output = join(await tempFolder(), "snapshot.json");
      const { page, review, text, title, names, pick } = await openReview(cwd, {
        args: ["--output", output],
      });
      await pick("long.ts");
      await page.getByRole("button", { name: "Split" }).click();
      const drift = await readAt(page, "line200 ");
      const expectKept = async () => {
        expect(await title()).toBe("long.ts");
        expect(await text(".diff [aria-pressed=true]")).toBe("Split");
        expect(await drift()).toBeLessThan(3);
      };

      if (part === "file") {
        // The server mends the file at its next check, so it is damaged until the page is seen to know.
        await eventually(async () => {
          writeFileSync(output, "{ corrupt");
          await review.api("state");
          return text(".reconnecting");
        }).toBe("Reconnecting… the snapshot's file is missing or damaged");
      } else {
        await page.route("**/api/state*", (route) => route.fulfill({ body: '{"version":99,"fi' }));
        write(cwd, { "z.ts": "new\n" });
        await eventually(() => text(".reconnecting")).toMatch(/^Reconnecting… .*cannot be read/);
      }
      expect(await names()).toEqual(["a.ts", "b.ts", "c.ts", "long.ts"]);
      await expectKept();

      await page.unrouteAll();
      write(cwd, { "z.ts": "new\n" });
      await eventually(names).toContain("z.ts");
      await eventually(() => text(".reconnecting")).toBe("");
      await expectKept();
    },
  );

  test("points to the printed URL when its token is old or missing", async () => {
    const cwd = await changed();
    const { page, review, text, names } = await openReview(cwd);
    await review.stop();
    await startReview(["--port", new URL(review.url).port], { cwd });
    await eventually(() => text(".reconnecting")).toBe(
      "No access. Open the URL that plandiff review printed.",
    );
    expect(await names()).toEqual(["a.ts", "b.ts", "c.ts"]);
    await page.goto(review.origin);
    expect(await text("body")).toMatch(/Open the .*URL that .* printed/);
  });

  test("keeps everything while the capture fails or the server is gone", async () => {
    const cwd = await changed();
    const { review, text, names } = await openReview(cwd);
    expect(await text("header")).toMatch(/[\da-f]{7} → working tree3 files\+3-3Live/);
    await eventually(() => text(".diff")).toContain("let a = 2");
    renameSync(join(cwd, ".git"), join(cwd, "aside"));
    await eventually(() => text(".reconnecting")).toMatch(/^Reconnecting… .*git/);
    renameSync(join(cwd, "aside"), join(cwd, ".git"));
    await eventually(() => text(".reconnecting")).toBe("");
    await review.stop();
    await eventually(() => text(".reconnecting")).toContain("The server does not answer");
    expect(await names()).toEqual(["a.ts", "b.ts", "c.ts"]);
    expect(await text(".diff")).toContain("let a = 2");
  });
});
