import { createInterface } from 'node:readline/promises';
import { oneLine } from '../../base/printable';
import type { LookupOffer } from '../../packages/lookups/lookup-types';
import { describeOffer } from '../../packages/lookups/offer-text';
import { planBlocks } from '../../report/document/report-blocks';
import type { Plan } from '../../report/plan';
import type { Progress } from '../../report/progress';
import { EXIT } from '../exit-code';
import { styleFor, toText } from './text-writer';

const WIND_DOWN_MS = 5000;
const CLEAR_LINE = '\r\u001b[2K';

/** On a terminal, one line that is rewritten. In a log, one line for each step. */
export class ProgressLine {
  private lastStep = '';
  private isPaused = false;

  show({ phase, message, done, total }: Progress): void {
    if (this.isPaused) {
      return;
    }
    const text = oneLine(total ? `${message} (${done ?? 0}/${total})` : message);
    if (process.stderr.isTTY) {
      process.stderr.write(`${CLEAR_LINE}${text.slice(0, (process.stderr.columns || 80) - 1)}`);
      return;
    }
    const step = phase === 'ask' ? text : message.replace(/\d+/g, '');
    if (step !== this.lastStep) {
      this.lastStep = step;
      process.stderr.write(`${phase === 'ask' ? text : oneLine(message)}\n`);
    }
  }

  /** Work that goes on meanwhile must not write over a question. */
  pausedFor<T>(question: Promise<T>): Promise<T> {
    this.isPaused = true;
    return question.finally(() => {
      this.isPaused = false;
    });
  }

  clear(): void {
    if (process.stderr.isTTY) {
      process.stderr.write(CLEAR_LINE);
    }
  }
}

export function canAsk(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

export function askConsent(plan: Plan, signal: AbortSignal): Promise<boolean> {
  process.stderr.write(`${CLEAR_LINE}${toText(planBlocks(plan), styleFor(process.stderr))}\n`);
  return confirm('Send this, and remember the answer for this folder?', signal);
}

export function askLookupConsent(offer: LookupOffer, signal: AbortSignal): Promise<boolean> {
  process.stderr.write(`${CLEAR_LINE}Package look-ups\n${describeOffer(offer)}\n\n`);
  return confirm('Look them up, and remember a yes for this folder?', signal);
}

async function confirm(question: string, signal: AbortSignal): Promise<boolean> {
  // Without `terminal`, Ctrl+C stays a signal and cancels the run.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(`${question} [y/N] `);
  try {
    for await (const line of lines) {
      return /^y(es)?$/i.test(line.trim());
    }
    return false;
  } finally {
    lines.close();
  }
}

/** Aborts on Ctrl+C and on a polite kill. If winding down takes too long, the process ends anyway. */
export function interruption(): AbortSignal {
  const interrupted = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    // Not `once`: the file libraries clean up on a signal and then raise it again.
    process.on(signal, () => {
      interrupted.abort();
      setTimeout(() => process.exit(EXIT.cancelled), WIND_DOWN_MS).unref();
    });
  }
  return interrupted.signal;
}
