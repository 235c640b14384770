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
