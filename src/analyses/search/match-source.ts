import { paced } from '../../platform/paced';
import type { SearchMatch } from '../../report/details/search';
import { masked } from '../../report/masked';
import type { Masker } from '../../workspace/snapshot-types';
import { type Piece, piecesOf } from '../prompts/source';

const LINES_AROUND = 8;
/** A small budget is shared among this many. */
const FEWEST_MATCHES = 3;
const MIN_MATCH_TOKENS = 300;

/** The code of each match, best first, for as long as the budget lasts. No line comes twice, nor any of `shown`. */
export async function sourceOfMatches(
  matches: readonly SearchMatch[],
  masker: Masker,
  { perMatch, budget, shown = [] }: { perMatch: number; budget: number; shown?: readonly Piece[] },
): Promise<Piece[]> {
  const pieces: Piece[] = [];
  const maxTokens = Math.min(perMatch, Math.max(budget / FEWEST_MATCHES, MIN_MATCH_TOKENS), budget);
  let left = budget;
  for (const { file, line, endLine } of matches) {
    const earlier = [...shown, ...pieces].filter(({ path }) => path === file);
    if (earlier.some(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine)) {
      continue;
    }
    const above = earlier.filter(({ lastLine }) => lastLine < line).map(({ lastLine }) => lastLine + 1);
    const below = earlier.filter(({ firstLine }) => firstLine > line).map(({ firstLine }) => firstLine - 1);
    const span = {
      firstLine: Math.max(line - LINES_AROUND, ...above),
      lastLine: Math.min(endLine + LINES_AROUND, ...below),
    };
    const cuts = await paced(() => piecesOf(file, masker.file(file) ?? masked``, maxTokens, span));
    const piece = cuts.find(({ lastLine }) => lastLine >= line);
    if (piece && piece.tokens <= left) {
      pieces.push(piece);
      left -= piece.tokens;
    }
  }
  return pieces;
}
