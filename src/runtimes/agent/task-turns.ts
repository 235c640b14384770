import { type MaskedText, masked, sliceMasked } from '../../report/masked';
import type { ModelCall } from '../runtime';
import { CHARACTERS_PER_TOKEN, estimateTokens, lengthWithin, replyTokens, weighedLength } from '../tokens';
import type { AnsweredCall, Turn } from './model-client';

/** What an earlier text keeps of its opening: at first, and when that is not enough. */
const KEPT_CHARACTERS = { first: 300, last: 0 };
const TOKENS_A_TURN = 8;

/** The turns of one task, kept within the model's window. */
export class TaskTurns<Native> {
  readonly turns: Turn<Native>[];
  /** It shrinks if the service refuses a request of this size. */
  window: number;
  /** Real tokens for each estimated one, learnt from the service's counts. */
  private density = 1;

  constructor(private readonly call: Pick<ModelCall, 'system' | 'messages' | 'tools' | 'contextWindow'>) {
    this.window = call.contextWindow;
    this.turns = call.messages.map(({ role, text }) =>
      role === 'user' ? { role, text } : { role, text, calls: [] },
    );
  }

  get tokens(): number {
    return Math.ceil(this.estimate() * this.density);
  }

  get room(): number {
    return this.window - this.tokens;
  }

  /** A lower count is not believed: a server that cuts a prompt short counts only what it kept. */
  learn(promptTokens: number): void {
    this.density = Math.max(1, promptTokens / this.estimate());
  }

  /**
   * Shortens tool results, oldest first, and tells the model so. False if the window is full even then,
   * so that reading more would only push out what was read.
   */
  makeRoom(): boolean {
    this.shortenResults(KEPT_CHARACTERS.first);
    if (this.excessCharacters <= 0) {
      return true;
    }
    for (const [index, turn] of this.turns.entries()) {
      if (turn.role === 'model' && turn.calls.length > 0) {
        this.turns[index] = { ...turn, text: turn.text.slice(0, KEPT_CHARACTERS.first) };
      }
    }
    if (this.excessCharacters <= 0) {
      return true;
    }
    this.shortenResults(KEPT_CHARACTERS.last);
    return false;
  }

  private get excessCharacters(): number {
    const excess = replyTokens(this.window) - this.room;
    return Math.ceil(excess / this.density) * CHARACTERS_PER_TOKEN;
  }

  private shortenResults(atLeast: number): void {
    for (const [index, turn] of this.turns.entries()) {
      const excess = turn.role === 'tool' ? this.excessCharacters : 0;
      if (excess > 0 && turn.role === 'tool') {
        this.turns[index] = { role: 'tool', results: shorten(turn.results, excess, atLeast) };
      }
    }
  }

  private estimate(): number {
    const frame = estimateTokens(this.call.system, JSON.stringify(this.call.tools));
    return this.turns.reduce((sum, turn) => sum + TOKENS_A_TURN + tokensOf(turn), frame);
  }
}

function tokensOf(turn: Turn<unknown>): number {
  const thoughts = turn.role === 'model' ? turn.thoughtTokens : undefined;
  return estimateTokens(...textsOf(turn)) + (thoughts ?? 0);
}

export function textsOf(turn: Turn<unknown>): string[] {
  switch (turn.role) {
    case 'user':
      return [turn.text];
    case 'model':
      return [turn.text, JSON.stringify(turn.calls)];
    case 'tool':
      return turn.results.map(({ text }) => text);
  }
}

/** The longest results give way first. Each keeps its opening. */
function shorten(
  results: readonly AnsweredCall[],
  excessCharacters: number,
  atLeast: number,
): AnsweredCall[] {
  const lengths = results.map(({ text }) => weighedLength(text)).sort((a, b) => a - b);
  let left = lengths.reduce((sum, length) => sum + length, -excessCharacters);
  let share = 0;
  for (const [position, length] of lengths.entries()) {
    share = Math.floor(left / (lengths.length - position));
    if (length > share) {
      break;
    }
    left -= length;
  }
  const kept = Math.max(atLeast, share - SHORTENED.length);
  return results.map((result) => ({ ...result, text: openingOf(result.text, kept) }));
}

const SHORTENED = masked`\n[The rest was left out to fit your window. If you need it, ask for a smaller part.]`;

function openingOf(text: MaskedText, kept: number): MaskedText {
  if (weighedLength(text) <= kept + SHORTENED.length) {
    return text;
  }
  const length = lengthWithin(text, kept / CHARACTERS_PER_TOKEN);
  const lineEnd = text.lastIndexOf('\n', length);
  return masked`${sliceMasked(text, 0, lineEnd > length / 2 ? lineEnd : length)}${SHORTENED}`;
}
