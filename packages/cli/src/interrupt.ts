const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Runs a task that has to tidy up. A signal such as Ctrl-C's aborts it, and ends the process only
 * once the task has settled. A second signal ends it at once. With `carriesOn`, the first only
 * aborts the task.
 */
export async function interruptibly<Result>(
  task: (signal: AbortSignal) => Promise<Result>,
  { carriesOn = false } = {},
): Promise<Result> {
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const stopListening = (): void => {
    for (const signal of signals) process.off(signal, interrupt);
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    if (received) {
      stopListening();
      process.kill(process.pid, signal);
    }
    received = signal;
    controller.abort();
  };
  for (const signal of signals) process.on(signal, interrupt);
  try {
    return await task(controller.signal);
  } finally {
    stopListening();
    if (received && !carriesOn) {
      process.kill(process.pid, received);
      // The signal is on its way, and the task's own error is of no interest.
      await new Promise((resolve) => setTimeout(resolve, 5000));
    }
  }
}
