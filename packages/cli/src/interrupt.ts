const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Runs a task that has to tidy up. A signal such as Ctrl-C's aborts it, and ends the process only
 * once the task has settled. A second signal ends it at once. With `carriesOn`, the first only
 * aborts the task. A given `signal` takes the place of the process's.
 */
export async function interruptibly<Result>(
  task: (signal: AbortSignal) => Promise<Result>,
  { carriesOn = false, signal }: { carriesOn?: boolean; signal?: AbortSignal } = {},
): Promise<Result> {
  if (signal) return task(signal);
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const stopListening = (): void => {
    for (const name of signals) process.off(name, interrupt);
  };
  const interrupt = (name: NodeJS.Signals): void => {
    if (received) {
      stopListening();
      process.kill(process.pid, name);
    }
    received = name;
    controller.abort();
  };
  for (const name of signals) process.on(name, interrupt);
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
