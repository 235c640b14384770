export type InTurn = <T>(step: () => Promise<T>) => Promise<T>;

/** Each step starts once those before it have ended. A failure reaches only its own caller. */
export function oneAtATime(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (step) => {
    const done = last.then(step);
    last = Promise.allSettled([done]);
    return done;
  };
}

export function untilAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    promise.then(resolve, reject);
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
  });
}
