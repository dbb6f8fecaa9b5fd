/** What each package may import, besides `diff`. */
const allowed = {
  diff: [],
  plan: [],
  highlight: [],
  react: [],
  remark: ["plan", "highlight"],
  html: ["plan", "remark", "highlight", "react"],
  astro: ["plan", "remark", "react"],
  capture: [],
  process: [],
  review: ["html", "process"],
  message: ["capture", "process"],
  cli: ["plan", "html", "capture", "review", "message"],
};

const tests = "\\.test\\.tsx?$";

module.exports = {
  forbidden: [
    ...Object.entries(allowed).map(([name, others]) => ({
      name: `imports-of-${name}`,
      severity: "error",
      from: { path: `^packages/${name}/` },
      to: { path: "^packages/", pathNot: `^packages/(${[name, "diff", ...others].join("|")})/` },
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
        pathNot: ["^packages/$1/", "^packages/[^/]+/src/(index|viewer|viewer/index)\\.ts$"],
      },
    },
    {
      name: "no-node-apis",
      severity: "error",
      from: { path: "^packages/(diff|react)/", pathNot: tests },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    { name: "unresolved", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "types", "node", "default"],
      mainFields: ["module", "main", "types"],
    },
  },
};
