const engine = ["repo", "verify", "rewrite", "gate", "api"];

/** What each package may import, besides `core` and `diff`. */
const allowed = {
  core: [],
  diff: [],
  plan: ["system"],
  comments: ["plan", "system"],
  repo: ["system"],
  verify: ["plan"],
  rewrite: ["plan", "verify"],
  gate: ["plan", "comments", "repo", "verify", "rewrite", "system"],
  api: ["plan", "comments", "repo", "verify", "rewrite", "gate", "system"],
  highlight: ["plan"],
  react: [],
  remark: ["plan", "highlight"],
  html: ["plan", "highlight", "react"],
  markdown: ["plan"],
  astro: ["plan", "highlight", "remark", "react", "system", "api"],
  capture: ["repo", "system"],
  system: [],
  agent: ["capture", "system"],
  review: ["plan", "comments", "capture", ...engine, "html", "agent", "system"],
  message: ["capture", "repo", "system"],
  editor: ["plan", ...engine, "system"],
  hook: ["plan", "comments", ...engine, "system"],
  cli: [
    "editor",
    "hook",
    "comments",
    "plan",
    ...engine,
    "html",
    "markdown",
    "capture",
    "agent",
    "review",
    "message",
    "system",
  ],
};

const tests = "\\.test\\.tsx?$";

module.exports = {
  forbidden: [
    ...Object.entries(allowed).map(([name, others]) => ({
      name: `imports-of-${name}`,
      severity: "error",
      from: { path: `^packages/${name}/` },
      to: {
        path: "^packages/",
        pathNot: `^packages/(${[name, "core", "diff", ...others].join("|")})/`,
      },
    })),
    {
      name: "unlisted-package",
      severity: "error",
      from: { path: "^packages/", pathNot: `^packages/(${Object.keys(allowed).join("|")})/` },
      to: {},
    },
    {
      name: "only-through-index",
      severity: "error",
      from: { path: "^packages/([^/]+)/" },
      to: {
        path: "^packages/",
        pathNot: [
          "^packages/$1/",
          "^packages/[^/]+/src/(index|viewer|viewer/index|explain/index)\\.ts$",
        ],
      },
    },
    {
      name: "no-node-apis",
      severity: "error",
      from: { path: "^packages/(core|diff|react)/", pathNot: tests },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "no-disk-and-no-git",
      severity: "error",
      from: { path: "^packages/(verify|rewrite)/", pathNot: tests },
      to: { dependencyTypes: ["core"], pathNot: "^(node:)?(buffer|path)$" },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    {
      name: "unresolved",
      severity: "error",
      from: {},
      to: { couldNotResolve: true, pathNot: "^virtual:" },
    },
  ],
  options: {
    // The VS Code extension is installed and built on its own.
    exclude: { path: "^packages/editor/vscode/" },
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "types", "node", "default"],
      mainFields: ["module", "main", "types"],
    },
  },
};
