import { useLayoutEffect, useReducer } from "preact/hooks";

/** State that more than one part of a page shows. Whatever changes it calls `notify`. */
export class Watched {
  readonly #listeners = new Set<() => void>();

  /** Calls `listener` after each change, until the function that this returns is called. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  notify(): void {
    for (const listener of this.#listeners) listener();
  }
}

/** Renders a component again whenever some state changes. */
export function useWatched<State extends Watched>(state: State): State {
  const [, update] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => state.subscribe(update), [state]);
  return state;
}
