/** What each package may import, besides `core` and `diff`. */
const allowed = {
  core: [],
  diff: [],
  plan: ["system"],
  comments: ["plan", "system"],
  verify: ["plan", "comments", "capture", "system"],
  highlight: ["plan"],
  react: [],
  remark: ["plan", "highlight"],
  html: ["plan", "highlight", "react"],
  markdown: ["plan"],
  astro: ["plan", "highlight", "remark", "react", "system", "verify"],
  capture: ["system"],
  system: [],
  agent: ["capture", "system"],
  review: ["plan", "comments", "capture", "verify", "html", "agent", "system"],
  message: ["capture", "system"],
  editor: ["plan", "verify", "system"],
  hook: ["plan", "comments", "verify", "system"],
  cli: [
    "editor",
    "hook",
    "comments",
    "plan",
    "verify",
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
