import type { Reporter } from "./report.ts";

/** The reporter for each `--format`, loaded when it is asked for. */
export const reporters = {
  pretty: async (): Promise<Reporter> => (await import("./pretty.ts")).reportPretty,
  json: async (): Promise<Reporter> => (await import("./json.ts")).reportJson,
  github: async (): Promise<Reporter> => (await import("./github.ts")).reportGithub,
  sarif: async (): Promise<Reporter> => (await import("./sarif.ts")).reportSarif,
};
