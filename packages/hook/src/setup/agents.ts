import { type Commands, claudeCommands, codexCommands } from "./hook-command.ts";

/** A coding agent whose hooks plandiff can answer. */
export type HookedAgent = "claude" | "codex";

/** One hook to register. */
export interface Hook {
  event: string;
  matcher?: string;
  /** In seconds. */
  timeout: number;
  /** What the agent shows while the hook runs. */
  statusMessage?: string;
}

/** Where an agent looks for a repository's skills and hooks, and which hooks it needs. */
export interface AgentFiles {
  skill: string;
  settings: string;
  /** What a hook runs, given the path of the installed program from the repository's root. */
  commands(program: string): Commands;
  hooks: Hook[];
  nextStep: string;
}

const check = { event: "PostToolUse", timeout: 60 };
const review = {
  timeout: 3600,
  statusMessage: "plandiff opens any plan in your browser (`plandiff hook --url` prints the link)",
};

export const agents: Record<HookedAgent, AgentFiles> = {
  claude: {
    skill: ".claude/skills/plandiff/SKILL.md",
    settings: ".claude/settings.json",
    commands: claudeCommands,
    hooks: [
      { ...check, matcher: "Write|Edit|ExitPlanMode" },
      { ...review, event: "PermissionRequest", matcher: "ExitPlanMode" },
    ],
    nextStep: "Start Claude Code at the repository's root to use them.",
  },
  codex: {
    skill: ".agents/skills/plandiff/SKILL.md",
    settings: ".codex/hooks.json",
    commands: codexCommands,
    hooks: [
      { ...check, matcher: "Write|Edit" },
      { ...review, event: "Stop" },
    ],
    nextStep: "Codex runs a hook only once you trust it. Start Codex, and type /hooks.",
  },
};
