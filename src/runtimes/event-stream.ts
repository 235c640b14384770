import { Readable } from 'node:stream';
import { failureOf } from './failures';
import type { ModelCall, RuntimeEvent, RuntimeFailure } from './runtime';

export type Emit = (event: RuntimeEvent) => void;

/** Turns work that emits events into a runtime's stream. A reader that leaves early stops the work and waits for it. */
export async function* streamEvents(
  call: ModelCall,
  work: (call: ModelCall, emit: Emit) => Promise<RuntimeFailure | undefined>,
): AsyncIterable<RuntimeEvent> {
  const events = new Readable({ objectMode: true, read: () => undefined });
  const abandoned = new AbortController();
  const stoppable: ModelCall = {
    ...call,
    signal: AbortSignal.any([call.signal, abandoned.signal]),
    callTool: (name, args) => call.callTool(name, args),
    admitRequest: (afterMs) => call.admitRequest(afterMs),
  };
  const finished = work(stoppable, (event) => events.push(event))
    .catch((error: unknown) => failureOf(error))
    .then((failure) => {
      events.push(failure ? { type: 'end', failure } : { type: 'end' });
      events.push(null);
    });
  try {
    yield* events;
  } finally {
    abandoned.abort();
    await finished;
  }
}
