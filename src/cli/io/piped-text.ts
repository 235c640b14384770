import { fstatSync } from 'node:fs';
import { readdir, readlink } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { InputError, messageOf } from '../../base/errors';
import { decodeText } from '../../platform/decode-text';
import type { Problem } from '../../report/report';

const MAX_BYTES = 1024 * 1024;
/** For the first byte. A parent process often leaves stdin open with nothing to say. */
const GRACE_SECONDS = 2;
/** For the first byte from a command that is known to be piped in, which may be silent for ever too. */
const PRODUCER_SECONDS = 30;

export interface Piped {
  text?: string;
  notice?: Problem;
}

/** The text on stdin. `wanted` is true for `--stdin`, which waits however long it takes. */
export async function readPiped(wanted: boolean | undefined, interrupted: AbortSignal): Promise<Piped> {
  if (wanted === false || (wanted === undefined && !isRedirected())) {
    return {};
  }
  const chunks: Buffer[] = [];
  const finished = new AbortController();
  const signal = AbortSignal.any([interrupted, finished.signal]);
  try {
    const silence = await Promise.race([readInto(chunks), giveUp(() => wanted || chunks.length > 0, signal)]);
    return silence ? { notice: silence } : decode(Buffer.concat(chunks));
  } catch (error) {
    if (interrupted.aborted) {
      return {};
    }
    throw error instanceof InputError ? error : new InputError(`Cannot read stdin: ${messageOf(error)}`);
  } finally {
    finished.abort();
    // An open pipe would keep the process alive.
    if (!process.stdin.isTTY) {
      process.stdin.destroy();
    }
  }
}

function isRedirected(): boolean {
  if (process.stdin.isTTY) {
    return false;
  }
  // Windows calls a pipe a character device, like its NUL, which ends at once.
  return process.platform === 'win32' || !fstatSync(0).isCharacterDevice();
}

async function readInto(chunks: Buffer[]): Promise<undefined> {
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BYTES) {
      throw new InputError(
        'The piped text is larger than the limit of 1 MiB. Pipe in only the part that matters.',
      );
    }
  }
  return undefined;
}

/** Resolves if stdin stays silent for too long. Once `isComing`, it only ends by the signal. */
async function giveUp(isComing: () => boolean, signal: AbortSignal): Promise<Problem> {
  await sleep(GRACE_SECONDS * 1000, undefined, { signal });
  const hasWriter = isComing() || (await hasProducer());
  if (hasWriter) {
    signal.throwIfAborted();
    process.stderr.write('Waiting for piped text\n');
    await sleep((PRODUCER_SECONDS - GRACE_SECONDS) * 1000, undefined, { signal });
  }
  while (isComing()) {
    await sleep(PRODUCER_SECONDS * 1000, undefined, { signal });
  }
  return {
    code: 'stdin-silent',
    message: `Nothing came on stdin in ${hasWriter ? PRODUCER_SECONDS : GRACE_SECONDS} seconds, so the question has no piped text.`,
    remedy: 'Pass --stdin to wait for it, or --no-stdin not to look.',
  };
}

/** True if stdin seems to be the output of another command, as in a shell's pipeline. */
async function hasProducer(): Promise<boolean> {
  if (process.platform !== 'linux') {
    // Shells make pipes, while Node gives its children sockets. On Windows, both are pipes.
    return process.platform !== 'win32' && fstatSync(0).isFIFO();
  }
  // What cannot be looked at has ended or is another user's, and is then no known producer.
  const targetOf = (path: string): Promise<string | undefined> => readlink(path).catch(() => undefined);
  const input = await targetOf('/proc/self/fd/0');
  if (input === undefined) {
    return false;
  }
  const others = (await readdir('/proc')).filter(
    (name) => /^\d+$/.test(name) && Number(name) !== process.pid,
  );
  const outputs = await Promise.all(others.map((pid) => targetOf(`/proc/${pid}/fd/1`)));
  // One socket or terminal is often both the input and the output of a parent.
  return !input.startsWith('socket:') && outputs.includes(input);
}

function decode(bytes: Buffer): Piped {
  const text = decodeText(bytes);
  if (text === undefined) {
    throw new InputError('What was piped in is not text.');
  }
  // Colours in the middle of a secret would hide it from the masking.
  return text.trim() === '' ? {} : { text: stripVTControlCharacters(text) };
}
