/** Returns a function that runs tasks one at a time, in order. A failed task does not stop the rest. */
export function createQueue(): <Result>(task: () => Result | Promise<Result>) => Promise<Result> {
  let previous: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = previous.then(task);
    previous = result.catch(() => {});
    return result;
  };
}
