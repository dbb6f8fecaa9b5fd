import { setImmediate } from "node:timers/promises";
import { createLiveVerifier } from "@plandiff/api";
import { createQueue } from "@plandiff/system";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { type Analysis, checkDocument, type Place, verifyDocument } from "./analysis.ts";

/** A document that is analyzed again whenever it or its code changes. */
export interface OpenDocument {
  edited(): void;
  saved(): void;
  close(): void;
  /** The analysis of the text as it is at this call. There is none if an edit overtakes it. */
  analysis(): Promise<Analysis | undefined>;
  /** The same without the code, which waits for nothing and so is never overtaken. */
  check(): Promise<Analysis | undefined>;
}

/** Where a document is, and who hears of its results. */
export interface OpenOptions extends Place {
  /** Is only ever given the newest analysis. */
  onAnalysis(analysis: Analysis | undefined): void;
  onError(error: unknown): void;
}

/** Asking the disk works with every editor, and costs a few system calls for each file of a plan. */
const pollMs = 500;

/** Starts to follow a document, which the caller edits in place. */
export function openDocument(document: TextDocument, options: OpenOptions): OpenDocument {
  const { onAnalysis, onError } = options;
  const verifier = createLiveVerifier(options.repo);
  const enqueue = createQueue();
  let newest = 0;
  let latest: Promise<Analysis | undefined>;

  function refresh({ withHistory }: { withHistory: boolean }): void {
    const run = ++newest;
    const fail = (error: unknown): undefined => {
      if (run === newest) onError(error);
    };
    latest = enqueue(async () => {
      // Edits that have already arrived go first, so a burst of them costs one analysis.
      await setImmediate();
      if (run !== newest) return undefined;
      const analysis = await verifyDocument(document, options, verifier);
      if (run !== newest) return undefined;
      onAnalysis(analysis);
      // History is slow to search, so neither the first answer nor the next edit waits for it.
      if (analysis && withHistory) addHistoryHints(analysis, run).catch(fail);
      return analysis;
    }).catch(fail);
  }

  async function addHistoryHints(analysis: Analysis, run: number): Promise<void> {
    const { verified } = analysis;
    if (!verified) return;
    const { problems } = verified;
    await verifier.addHistoryHints(verified, options.path);
    if (run === newest && verified.problems !== problems) onAnalysis(analysis);
  }

  const timer = setInterval(() => {
    // In the queue, this looks at a finished analysis and never at half of one.
    const run = newest;
    void enqueue(() => {
      if (run === newest && verifier.isOutdated()) refresh({ withHistory: true });
    });
  }, pollMs).unref();

  refresh({ withHistory: true });
  return {
    edited: () => refresh({ withHistory: false }),
    saved() {
      verifier.forget();
      refresh({ withHistory: true });
    },
    close() {
      clearInterval(timer);
      newest++;
    },
    check: () => checkDocument(document, options),
    async analysis() {
      const { version } = document;
      let awaited: typeof latest;
      do {
        awaited = latest;
        await awaited;
      } while (awaited !== latest && document.version === version);
      return document.version === version ? awaited : undefined;
    },
  };
}
