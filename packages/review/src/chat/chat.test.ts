import { expect, test } from "vitest";
import { Chat } from "./chat.ts";
import { chatRoutes } from "./routes.ts";

function startChat() {
  const prompts = [];
  const agent = {
    accessMode: "snapshot-only",
    async ask({ prompt }) {
      prompts.push(prompt);
      return { ok: true, value: { answer: "a".repeat(10_000) } };
    },
  };
  const snapshot = { fingerprint: "1", target: { kind: "patch" }, files: [], notes: { files: [] } };
  const { signal } = new AbortController();
  const chat = new Chat({ agent, signal, onChange() {}, subject: () => ({ snapshot }) });
  const ask = async (question, about = { scope: { type: "review" } }) => {
    const body = JSON.stringify({ question, ...about });
    const response = await chatRoutes(chat).request("/", { method: "POST", body });
    await chat.settled();
    return { status: response.status, id: response.ok ? (await response.json()).id : undefined };
  };
  return { ask, prompts, snapshot, threads: () => chat.feed.current().threads };
}

test("a thread holds 40 turns, and a prompt only the latest that fit", async () => {
  const { ask, prompts, threads } = startChat();
  const { id: threadId } = await ask("Turn 1?");
  for (let turn = 2; turn <= 40; turn++) await ask(`Turn ${turn}?`, { threadId });
  expect((await ask("Turn 41?", { threadId })).status).toBe(409);
  expect(prompts).toHaveLength(40);
  expect(prompts[39].match(/(?<=Turn )\d+/g)).toEqual(["35", "36", "37", "38", "39", "40"]);
  expect(prompts[39]).toContain("Earlier turns are left out");
  const omitted = threads()[0].turns.map((turn) => turn.omitted);
  expect([omitted[0], omitted[39]]).toEqual([undefined, { files: 0, turns: 34 }]);
});

test("at 100 threads, only a stale one gives way", async () => {
  const { ask, snapshot, threads } = startChat();
  for (let thread = 0; thread < 100; thread++) await ask(`Thread ${thread}?`);
  expect((await ask("One more?")).status).toBe(429);
  snapshot.fingerprint = "2";
  expect((await ask("One more?")).status).toBe(202);
  expect([threads().length, threads()[0].turns[0].question]).toEqual([100, "Thread 1?"]);
});
