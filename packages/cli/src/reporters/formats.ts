import type { Reporter } from "./report.ts";

/** The reporter for each `--format`. Each is loaded only when it is used. */
export const reporters = {
  pretty: async (): Promise<Reporter> => (await import("./pretty.ts")).reportPretty,
  json: async (): Promise<Reporter> => (await import("./json.ts")).reportJson,
  github: async (): Promise<Reporter> => (await import("./github.ts")).reportGithub,
  sarif: async (): Promise<Reporter> => (await import("./sarif.ts")).reportSarif,
};
