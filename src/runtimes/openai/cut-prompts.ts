// Some servers cut a prompt that is too long, answer the rest, and say nothing. Only their count of tokens tells.
import { assumeMasked, masked } from '../../report/masked';
import type { ModelRequest } from '../agent/model-client';
import { textsOf } from '../agent/task-turns';
import type { Native } from './native';

/** Half of the smallest window. A count below it is not that of a cut prompt. */
const LEAST_CUT = 1024;
/** No tokenizer gets further with source code, once runs of one character count as one. */
const MOST_CHARACTERS_A_TOKEN = 5;
/** About as many as the least efficient tokenizer makes of ASCII. */
const SMALL_TOKEN = /[A-Z]?[a-z]{1,4}|[^ ]/g;
/** Ollama keeps half of its window, and half of the `num_keep` tokens at the start on top. */
const MOST_KEPT = 16;

const PADDING_TOKENS = 24;
const PADDING = assumeMasked(Array.from({ length: PADDING_TOKENS }, (_, index) => index).join(' '));

export interface Count {
  /** The server's count of the request. */
  counted: number;
  /** The window of a server that is known to cut. */
  cutsAt: number | undefined;
  /** Asks the server for its count of another request. */
  recount(request: ModelRequest<Native>): Promise<number | undefined>;
}

/** A suspicious count is put to the test: a server that reads all of a prompt counts a longer one as longer. */
export async function wasCut(request: ModelRequest<Native>, count: Count): Promise<boolean> {
  const { counted, cutsAt } = count;
  if (cutsAt !== undefined && counted >= cutsAt - 1) {
    return true;
  }
  const again = isSuspicious(request, count) ? await count.recount(padded(request)) : undefined;
  return again !== undefined && Math.abs(again - counted) < PADDING_TOKENS / 2;
}

/** A cut leaves a count that is far too low for the text, or is just a window or half of one. */
function isSuspicious(request: ModelRequest<Native>, { counted, cutsAt }: Count): boolean {
  const text = [request.system, ...request.turns.flatMap(textsOf)].join('\n');
  const isLow = counted < text.replace(/(.)\1+/g, '$1').length / MOST_CHARACTERS_A_TOKEN;
  const isAt = (size: number): boolean => counted >= size - 2 && counted <= size + MOST_KEPT;
  if (cutsAt === undefined) {
    return counted >= LEAST_CUT && (isLow || isAt(2 ** Math.round(Math.log2(counted))));
  }
  // Ollama first drops whole messages, which may leave any count.
  const mostTokens = (text + JSON.stringify(request.tools)).match(SMALL_TOKEN)?.length ?? 0;
  return isLow || isAt(cutsAt / 2) || (request.turns.length > 1 && mostTokens > cutsAt);
}

/** The first message is the one that is dropped first. */
function padded(request: ModelRequest<Native>): ModelRequest<Native> {
  const turns = request.turns.map((turn, index) =>
    index === 0 && turn.role === 'user' ? { ...turn, text: masked`${turn.text}\n${PADDING}` } : turn,
  );
  return { ...request, turns, onText: () => undefined };
}
