// Long loops say how far they are. Only the CLI listens.

type Listener = (label: string, done: number, total: number) => void;

let listener: Listener | undefined;

export function onProgress(listen: Listener): void {
  listener = listen;
}

/** Gives each of some things in turn, and reports the progress. */
export function* withProgress<T>(label: string, things: T[]): Generator<T> {
  for (const [done, thing] of things.entries()) {
    listener?.(label, done, things.length);
    yield thing;
  }
}
