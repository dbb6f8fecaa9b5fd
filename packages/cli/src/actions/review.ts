import { resolve } from "node:path";
import { findForkPoint } from "@plandiff/api";
import { captureAndRead, type Target } from "@plandiff/capture";
import {
  type ChangeReviewOptions,
  NothingToReview,
  type Review,
  reviewChange,
  serve,
} from "@plandiff/review";
import { findGitRoot } from "@plandiff/system";
import { type AgentOptions, givenAgentFlags } from "../agent/options.ts";
import { readAgent } from "../agent/read-agent.ts";
import { withBrowser } from "../browser.ts";
import { exitCodes, UsageError } from "../exit.ts";
import { interruptibly } from "../interrupt.ts";
import type { ServerControl } from "../server-control.ts";
import { givenTargetFlags, type TargetOptions } from "../targets/options.ts";
import { redirectedFiles } from "../targets/own-output.ts";
import { readTarget } from "../targets/read-target.ts";
import { printError, printWarning } from "../terminal.ts";
import { printFeedback } from "./comments.ts";
import { isStream, planOpener, planSource } from "./review-plan.ts";
import { prepareForVerdict } from "./review-prepare.ts";

/** The options of `plandiff review`. */
export interface ReviewOptions extends TargetOptions, AgentOptions {
  port?: number;
  open: boolean;
  output?: string;
  comments?: string;
  wait?: true;
}

type Opener = (signal: AbortSignal) => Promise<Review>;

/** Serves a plan or a change until it is interrupted or has the awaited verdict, and gives the exit code. */
export async function review(
  plan: string | undefined,
  options: ReviewOptions,
  { signal, pollMs }: ServerControl,
): Promise<number> {
  if (plan !== undefined) refuseChangeFlags(options);
  const isOfChange = plan === undefined || options.base !== undefined;
  try {
    const open = isOfChange
      ? await changeOpener(options, plan, pollMs)
      : planOpener(plan, { repo: options.repo, pollMs });
    const { port, wait: untilVerdict } = options;
    if (untilVerdict && !isOfChange && !isStream(plan)) await prepareForVerdict(plan, options.repo);
    // A change is that of the whole repository, from whichever of its folders it is asked for.
    const folder = options.repo ?? ".";
    const name =
      plan === undefined
        ? (findGitRoot(folder) ?? resolve(folder))
        : resolve(plan, options.base ?? "");
    const comments = await interruptibly(
      (stop) =>
        withBrowser((openBrowser) => {
          const onListening = (url: string): void => {
            process.stdout.write(`${url}\n`);
            if (process.stderr.isTTY) process.stderr.write("Press Ctrl-C to stop.\n");
            if (options.open) openBrowser(url);
          };
          return serve({ port, name, untilVerdict, signal: stop, open, onListening });
        }),
      { carriesOn: untilVerdict, signal },
    );
    if (!untilVerdict) return exitCodes.fine;
    printFeedback(comments, isOfChange ? comments.file : plan);
    if (!comments.isDelivered) return exitCodes.usage;
    return comments.isApproved ? exitCodes.fine : exitCodes.problems;
  } catch (error) {
    if (!(error instanceof NothingToReview)) throw error;
    printError(error.message);
    // With `--wait`, 1 means that changes were requested.
    return options.wait ? exitCodes.usage : exitCodes.problems;
  }
}

function refuseChangeFlags(options: ReviewOptions): void {
  const [stray] = [
    ...givenTargetFlags({ ...options, repo: undefined, base: undefined }),
    ...givenAgentFlags(options),
    ...(options.output === undefined ? [] : ["--output"]),
    ...(options.comments === undefined || options.base !== undefined ? [] : ["--comments"]),
  ];
  if (stray)
    throw new UsageError(`${stray} is for the review of a change, and does not go with a plan`);
}

async function changeOpener(
  options: ReviewOptions,
  planPath?: string,
  pollMs?: number,
): Promise<Opener> {
  const first = await readTarget(options);
  const { output, patch, repo, base } = options;
  const plan =
    planPath === undefined || base === undefined
      ? undefined
      : { ...planSource(planPath, { repo }), base };
  const setup = await readAgent(options, first, output);
  // A patch file is read again each time. A pipe can be read only once.
  const rereads = patch !== undefined && !isStream(patch);
  const target = async (): Promise<Target> => {
    // What the base has gained since the work left it is no part of the work.
    const forkPoint = plan && (await findForkPoint({ repo, base: plan.base }));
    if (forkPoint) return readTarget({ ...options, base: forkPoint });
    return rereads ? readTarget(options) : first;
  };

  const refresh: ChangeReviewOptions["capture"] = async (omit, signal, use) => {
    const result = await captureAndRead(
      await target(),
      {
        omit: [...omit, ...redirectedFiles()],
        signal,
      },
      ({ snapshot }, read) => use(snapshot, read),
    );
    const messages = (severity: string): string[] =>
      result.diagnostics.filter((each) => each.severity === severity).map(({ message }) => message);
    return result.status === "failed"
      ? { failure: messages("error").join("; ") }
      : { snapshot: result.snapshot, warnings: messages("warning") };
  };
  const isRemote = first.kind === "branch" || first.kind === "pr";
  const files = {
    output,
    comments: options.comments,
    cacheDir: options.cacheDir,
    isAwaited: options.wait,
    onFinished: (file: string) =>
      printWarning(
        `the last change was approved and committed, so this is a new review. The earlier one stays in ${file}`,
      ),
    patchFile: rereads ? resolve(patch) : undefined,
  };
  return (signal) =>
    reviewChange({ ...setup, ...files, plan, capture: refresh, isRemote, pollMs }, signal);
}
