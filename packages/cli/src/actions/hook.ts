import { text } from "node:stream/consumers";
import { answerHook, type WaitForVerdict, waitingReviews } from "@plandiff/hook";
import { errorReason } from "@plandiff/system";
import { exitCodes, UsageError } from "../exit.ts";
import { interruptibly } from "../interrupt.ts";
import type { ServerControl } from "../server-control.ts";
import { printable, printableJson, printError, printWarning } from "../terminal.ts";

/** The options of `plandiff hook`. */
export interface HookFlags {
  open: boolean;
  url?: true;
}

/** Answers an agent's event. Any failure gives no answer and exit code 1, which blocks nothing. */
export async function hook(
  [stray]: string[],
  flags: HookFlags,
  control: ServerControl,
): Promise<number> {
  try {
    if (stray !== undefined) throw new UsageError(`unknown argument '${stray}'`);
    if (flags.url) return await printUrls();
    if (process.stdin.isTTY) {
      throw new UsageError("a coding agent runs this. Set one up with `plandiff init --agent`.");
    }
    const answer = await answerHook(await text(process.stdin), waiterFor(flags, control));
    if (answer) process.stdout.write(printableJson(answer));
    return exitCodes.fine;
  } catch (error) {
    printError(`plandiff hook: ${errorReason(error)}`);
    return exitCodes.problems;
  }
}

async function printUrls(): Promise<number> {
  const reviews = await waitingReviews();
  if (reviews.length === 0) throw new UsageError("no plan is waiting for a review");
  for (const { url, repo } of reviews) process.stdout.write(`${printable(`${url}  ${repo}`)}\n`);
  return exitCodes.fine;
}

function waiterFor(flags: HookFlags, { signal, pollMs }: ServerControl): WaitForVerdict {
  return async ({ path, repo, pastVerdict, whyOver, onListening: record }) => {
    // React reads this as it loads, and its development build is several times slower.
    process.env.NODE_ENV ||= "production";
    const { serve } = await import("@plandiff/review");
    const { withBrowser } = await import("../browser.ts");
    const { planOpener } = await import("./review-plan.ts");
    const onListening = async (url: string, openBrowser: (url: string) => void): Promise<void> => {
      await record(url).catch((error) =>
        printWarning(`cannot record the URL: ${errorReason(error)}`),
      );
      // Standard output is for the answer alone.
      process.stderr.write(`${url}\n`);
      if (flags.open) openBrowser(url);
    };
    const options = {
      name: path,
      open: planOpener(path, { repo, pollMs }),
      pastVerdict,
      whyOver,
      untilVerdict: true,
    };
    return interruptibly(
      (stop) =>
        withBrowser((openBrowser) =>
          serve({ ...options, signal: stop, onListening: (url) => onListening(url, openBrowser) }),
        ),
      { carriesOn: true, signal },
    );
  };
}
