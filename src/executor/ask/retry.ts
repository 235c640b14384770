import type { Problem } from '../../report/report';

/** Counts a client's own hidden attempts too, so the two kinds of retry never multiply. */
const MAX_ATTEMPTS = 3;
const FIRST_DELAY_MS = 1000;
/** A service that asks for longer than this is better reported than waited for. */
const MAX_HINT_MS = 120_000;
const TRANSIENT = new Set(['rate-limited', 'service-unavailable', 'network']);

export interface Fault extends Problem {
  retryAfterMs?: number;
  /** The window that the work should have been planned for. */
  window?: number;
}

/** How long to wait before another attempt, or undefined to give up. */
export function retryDelay(fault: Fault, attemptsMade: number, random = Math.random): number | undefined {
  const hint = fault.retryAfterMs ?? 0;
  if (!TRANSIENT.has(fault.code) || attemptsMade >= MAX_ATTEMPTS || hint > MAX_HINT_MS) {
    return undefined;
  }
  const backoff = FIRST_DELAY_MS * 2 ** (attemptsMade - 1);
  // Jitter only adds, so the hint is never undercut.
  return Math.max(hint, backoff) + (backoff * random()) / 2;
}
