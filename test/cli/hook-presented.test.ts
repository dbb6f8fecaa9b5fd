import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { exitedWith, markdownPlan, presentedBy, session } from "./hook-setup.ts";
import { onLine } from "./review-comments-setup.ts";
import { spawnedServer } from "./start-server.ts";
import { after, git, write } from "./verify-setup.ts";

const plan = markdownPlan();
const keptPath = (message: string) => /\S+\/plan\.md/.exec(message)[0].replace(/^\(/, "");

describe("Claude Code", () => {
  const input = (text: string) => ({ plan: text, planFilePath: "/nowhere/plans/p.md" });
  const present = (text: string) => presentedBy(input(text));
  const exited = (plan: string) => exitedWith({ plan });
  const answer = (decision) => ({
    hookSpecificOutput: { hookEventName: "PermissionRequest", decision },
  });
  const denied = (pattern) => answer({ behavior: "deny", message: expect.stringMatching(pattern) });
  const allowed = (text: string) => answer({ behavior: "allow", updatedInput: input(text) });

  test("comments last from round to round, and the approval holds the code", async () => {
    const { cwd, feed, open, run } = await session();
    const first = await open(present(plan));
    expect((await run("hook", "--url")).stdout).toBe(`${first.url}  ${cwd}\n`);
    await first.api("comments", onLine("open-1", "Why a digit?"));
    const refusal = await first.decide("changes-requested");
    expect(refusal).toEqual(denied(/# Changes requested.*Thread open-1.*> Why a digit\?/s));
    const path = keptPath(refusal.hookSpecificOutput.decision.message);
    await run("comments", path, "--reply", "open-1", "--text", "It is shorter.");
    expect((await feed(exited(plan))).answer).toBeUndefined();

    // The same text waits for a new verdict, and does not get the old one again.
    const second = await open(present(plan));
    expect((await second.api("comments")).threads).toMatchObject([
      { text: "Why a digit?", replies: [{ text: "It is shorter." }] },
    ]);
    expect((await second.api("comments")).isDelivered).toBe(false);
    expect(await second.decide("approved", "Keep it small.")).toEqual(allowed(plan));
    expect((await feed(exited(plan))).answer.hookSpecificOutput).toEqual({
      hookEventName: "PostToolUse",
      additionalContext: expect.stringMatching(
        /> Keep it small\..*verify --approved.* --since [\da-f]{40} /s,
      ),
    });
    expect((await feed(exited(markdownPlan("two", "II")))).answer).toBeUndefined();
    expect(git(cwd, ["status", "--porcelain"])).toBe("");

    const prove = () => run("verify", "--approved", "--expect", "applied", path);
    expect((await prove()).code).toBe(1);
    write(cwd, { a: after });
    expect((await prove()).code).toBe(0);
  });

  test("another plan that lists the same files needs its own verdict", async () => {
    const { feed, open } = await session();
    const listed = (prose) => `${prose}\n\n\`\`\`files\nM a\n\`\`\`\n`;
    const [first, second] = [listed("Use digits."), listed("Drop the checks.")];
    expect(await (await open(present(first))).decide("approved")).toEqual(allowed(first));
    expect(JSON.stringify((await feed(exited(first))).answer)).toContain("# Approved");
    expect((await feed(exited(second))).answer).toBeUndefined();
    const refusal = await (await open(present(second))).decide("changes-requested");
    expect(refusal).toEqual(denied(/Changes requested/));
  });

  test("an approval that a killed hook never passed on is not one of the next plan", async () => {
    const { open } = await session();
    const listed = (prose) => `${prose}\n\n\`\`\`files\nM a\n\`\`\`\n`;
    const review = await open(present(listed("Use digits.")), spawnedServer);
    await review.give("approved");
    await review.stop("SIGKILL");
    const next = await open(present(listed("Drop the checks.")));
    expect(await next.decide("changes-requested")).toEqual(denied(/Changes requested/));
  });

  test("an approval of an edited text is not one of the presented text", async () => {
    const { feed, open } = await session();
    const review = await open(present(plan));
    await review.api("comments", onLine("idea-1", "", { suggestion: ["II"] }));
    await review.api("comments/idea-1/accept", {});
    expect(await review.decide("approved")).toEqual(denied(/edited.*\n-\+2\n\+\+II\n/s));
    const edited = markdownPlan("two", "II").trimEnd();
    expect((await feed(present(edited))).answer).toEqual(allowed(edited));
    expect(await (await open(present(plan), spawnedServer)).stop()).toBeUndefined();
  });

  test("a review that is killed loses no accepted suggestion, and lists no URL", async () => {
    const { feed, open, run } = await session();
    const review = await open(present(plan), spawnedServer);
    await review.api("comments", onLine("idea-1", "", { suggestion: ["II"] }));
    await review.api("comments/idea-1/accept", {});
    expect(await review.stop("SIGKILL")).toBeUndefined();
    expect(await run("hook", "--url")).toMatchObject({ code: 1, stdout: "" });
    expect((await feed(present(plan))).answer).toEqual(denied(/\n\+\+II\n/));
  });

  test("a plan with errors goes back three times, and then to the person", async () => {
    const { feed } = await session();
    const broken = present(markdownPlan("something else"));
    for (const _ of [1, 2, 3]) expect((await feed(broken)).answer).toEqual(denied(/\(conflict\)/));
    expect((await feed(broken)).answer).toEqual({
      systemMessage: expect.stringContaining("has not been reviewed"),
    });
  });

  test("a plan with no diff is reviewed, and its approval holds for no other session", async () => {
    const { feed, open } = await session();
    const prose = "Make `Set<B>` {faster}.";
    expect(await (await open(present(prose))).decide("approved")).toEqual(allowed(prose));
    expect(JSON.stringify((await feed(exited(prose))).answer)).toMatch(/^(?!.*verify).*# Approved/);
    expect(await (await open({ ...present(prose), session_id: "s2" })).stop()).toBeUndefined();
  });

  test("the file is reviewed, and no older copy in the event is approved in its place", async () => {
    const { env, feed, open } = await session();
    const planFilePath = join(env.HOME, "p.md");
    const newer = markdownPlan("two", "II");
    expect(await (await open(present(plan))).decide("approved")).toEqual(allowed(plan));
    writeFileSync(planFilePath, newer);
    expect((await feed(exitedWith({ plan, filePath: planFilePath }))).answer).toBeUndefined();

    const review = await open(presentedBy({ plan, planFilePath }));
    expect(await review.decide("approved")).toEqual(
      answer({ behavior: "allow", updatedInput: { plan: newer, planFilePath } }),
    );
    const told = async (plan?: string) =>
      (await feed(exitedWith({ plan, filePath: planFilePath }))).answer;
    expect(await told(plan)).toBeUndefined();
    for (const text of [newer, undefined])
      expect(JSON.stringify(await told(text))).toContain("# Approved");
  });

  test("an approval is not passed on if the file changes as it is given", async () => {
    const { env, open } = await session();
    const planFilePath = join(env.HOME, "p.md");
    writeFileSync(planFilePath, `\ufeff${plan}`);
    const review = await open(presentedBy({ planFilePath }));
    await review.give("approved");
    writeFileSync(planFilePath, markdownPlan("two", "II"));
    expect(await review.ended()).toEqual(denied(/file has changed/));
  });

  test("a new plan takes over the waiting review's address and comments", async () => {
    const { cwd, open, run } = await session();
    const first = await open(present(plan), spawnedServer);
    await first.api("comments", onLine("open-1", "Why a digit?"));
    const newer = markdownPlan("two", "II");
    const second = await open(present(newer));
    expect(await first.ended()).toBeUndefined();
    expect(new URL(second.url).origin).toBe(new URL(first.url).origin);
    expect((await run("hook", "--url")).stdout).toBe(`${second.url}  ${cwd}\n`);
    expect((await second.api("comments")).threads).toMatchObject([{ text: "Why a digit?" }]);
    expect(await second.decide("approved")).toEqual(allowed(newer));
  });

  test("the project's folder wins over the event's, unless that is in a worktree of it", async () => {
    const { cwd, env, feed } = await session();
    const worktree = join(env.TMPDIR, "worktree");
    git(cwd, ["worktree", "add", "--detach", worktree]);
    write(worktree, { a: "one\nin the worktree\nthree\n" });
    write(cwd, { a: "one\nin the project\nthree\n" });
    git(env.HOME, ["init"]);
    let count = 0;
    const codeOf = async (folder: string, CLAUDE_PROJECT_DIR: string) => {
      const event = { ...present(plan), cwd: folder, session_id: `s${count++}` };
      return JSON.stringify((await feed(event, { CLAUDE_PROJECT_DIR })).answer);
    };
    expect(await codeOf(env.HOME, cwd)).toContain("in the project");
    expect(await codeOf(join(worktree, "src"), cwd)).toContain("in the worktree");
    expect(await codeOf(cwd, worktree)).toContain("in the worktree");
  });

  test("a failure of ours decides nothing", async () => {
    const { cwd, feed } = await session();
    expect(await feed(present(plan), { HOME: join(cwd, "a") })).toEqual({
      code: 1,
      stderr: expect.stringContaining("not a directory"),
      answer: undefined,
    });
  });
});

describe("Codex", () => {
  const stop = { hook_event_name: "Stop", turn_id: "t2", stop_hook_active: false };
  const blocked = (pattern) => ({ decision: "block", reason: expect.stringMatching(pattern) });
  const silence = { code: 0, stderr: "", answer: undefined };

  test("a plan in the last message is answered, and an approval with no output", async () => {
    const { feed, open } = await session();
    const present = (text: string) => ({
      ...stop,
      permission_mode: "plan",
      last_assistant_message: `Here it is.\n<proposed_plan>\n${text}</proposed_plan>`,
    });
    expect((await feed(present(markdownPlan("else")))).answer).toEqual(blocked(/\(conflict\)/));
    const first = await open(present(plan));
    expect(await first.decide("changes-requested", "Use II.")).toEqual(blocked(/> Use II\./));
    const second = await open({ ...present(markdownPlan("two", "II")), stop_hook_active: true });
    expect(await second.decide("approved")).toBeUndefined();
  });

  test("a plan that is only in the transcript is answered once, in its own turn", async () => {
    const { env, feed, open } = await session();
    const transcript_path = join(env.TMPDIR, "rollout.jsonl");
    const record = (turn_id: string, text: string) => {
      const payload = { type: "item_completed", turn_id, item: { type: "Plan", id: "p", text } };
      return `${JSON.stringify({ type: "event_msg", payload })}\n`;
    };
    const event = {
      ...stop,
      permission_mode: "default",
      last_assistant_message: null,
      transcript_path,
    };
    writeFileSync(transcript_path, `${record("t1", plan)}{"Plan"\n`);
    expect(await feed(event)).toEqual(silence);

    appendFileSync(transcript_path, record("t2", plan));
    expect(await (await open(event)).decide("changes-requested")).toEqual(blocked(/Changes req/));
    expect(await feed({ ...event, last_assistant_message: "Which digit?" })).toEqual(silence);

    appendFileSync(transcript_path, record("t2", plan));
    expect(await (await open(event)).decide("approved", "Add a test.")).toEqual(
      blocked(/approved the plan with remarks.*> Add a test\./s),
    );
    appendFileSync(transcript_path, record("t2", plan));
    expect(await feed(event)).toEqual(silence);
  });
});
