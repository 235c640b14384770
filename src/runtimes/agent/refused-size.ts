import type { RuntimeFailure } from '../runtime';

/** Not the digits of a date, a version or an id. */
const TOKEN_COUNT = /(?<![\w.-])(\d{1,3}(,\d{3})+|\d{4,})(?![\w-])/g;
/** A plan fills at most three quarters of a window, so this leaves a tenth to spare. */
const WINDOW_A_TOKEN = 1.2;
const BLIND_STEP = 0.75;
const LEAST_STEP = 0.9;

/**
 * The window to keep within, once a request of an estimated size was too large. Services word that in many ways,
 * but the first two numbers are their limit and their count, in either order.
 */
export function windowAfter(failure: RuntimeFailure, request: { tokens: number; window: number }): number {
  const sizes = (failure.message.match(TOKEN_COUNT) ?? [])
    .slice(0, 2)
    .map((digits) => Number(digits.replaceAll(',', '')));
  const [limit, counted] = sizes.sort((a, b) => a - b);
  let fitting = request.tokens * BLIND_STEP;
  if (limit !== undefined && counted !== undefined) {
    fitting = Math.min(limit, ((request.tokens * limit) / counted) * WINDOW_A_TOKEN);
  } else if (limit !== undefined && limit < request.tokens) {
    fitting = limit;
  }
  return Math.floor(Math.min(fitting, failure.window ?? fitting, request.window * LEAST_STEP));
}
