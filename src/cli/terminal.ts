import { createInterface } from 'node:readline/promises';
import { planBlocks } from '../report/document/report-blocks';
import type { Plan } from '../report/plan';
import { oneLine } from '../report/printable';
import type { Progress } from '../report/progress';
import { EXIT } from './exit-code';
import { styleFor, toText } from './text-writer';

const WIND_DOWN_MS = 5000;
const CLEAR_LINE = '\r\u001b[2K';

/** On a terminal, one line that is rewritten. In a log, one line for each step. */
export class ProgressLine {
  private lastStep = '';

  show({ phase, message, done, total }: Progress): void {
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

  clear(): void {
    if (process.stderr.isTTY) {
      process.stderr.write(CLEAR_LINE);
    }
  }
}

export function canAsk(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

export async function askConsent(plan: Plan, signal: AbortSignal): Promise<boolean> {
  process.stderr.write(`${CLEAR_LINE}${toText(planBlocks(plan), styleFor(process.stderr))}\n`);
  // Without `terminal`, Ctrl+C stays a signal and cancels the run.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write('Send this, and remember the answer for this folder? [y/N] ');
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
