// The code that no group of endpoints shows, in batches, by risk.
import { groupBy } from '../../../base/collections';
import { pacedEach, pacedFlatMap } from '../../../platform/paced';
import { type Excerpts, holdsPiece } from '../../prompts/excerpts';
import type { Piece } from '../../prompts/source';
import { FILL, type SplitTerms, splitStably, tokensOf, type Unit } from '../../prompts/split';
import { STANDINGS, type Standing } from './standing';

/** Blank, a comment, an import or a closing mark. */
const SAYS_NOTHING =
  /^\s*($|\/\/|\/\*|\*|#\s|(import|package|using|use|namespace)\s|from\s\S+\simport\s|(<\/[\w:-]+>|[{}()[\];,])+\s*$)/;

interface Remainder extends Unit {
  standing: Standing;
  source: Piece[];
}

export interface RemainingTerms extends SplitTerms {
  excerpts: Excerpts;
  /** What the groups of endpoints show. */
  covered: readonly Piece[];
  /** What the endpoints run. It is `reached`, whatever the rest of its file is. */
  run: readonly Piece[];
  standingOf: (path: string) => Standing;
}

export async function remainingBatches(
  files: readonly string[],
  { excerpts, covered, run, standingOf, ...terms }: RemainingTerms,
): Promise<{ standing: Standing; source: Piece[] }[]> {
  const coveredIn = groupBy(covered, ({ path }) => path);
  const runIn = groupBy(run, ({ path }) => path);
  const units = await pacedFlatMap(files, (path) => {
    const seen = coveredIn.get(path) ?? [];
    const lines = excerpts.linesOf(path);
    const hasCode = ({ firstLine, lastLine }: Piece): boolean =>
      lines.slice(firstLine - 1, lastLine).some((line) => !SAYS_NOTHING.test(line));
    const unitsOf = (standing: Standing, pieces: readonly Piece[]): Remainder[] =>
      chunksOf(pieces, excerpts, terms.maxTokens).map((source, index) => ({
        key: `${path} ${index}`,
        path,
        tokens: tokensOf(source),
        standing,
        source,
      }));
    const standing = standingOf(path);
    const unshown =
      standing === 'other' ? (runIn.get(path) ?? []).filter((piece) => !holdsPiece(seen, piece)) : [];
    const taken = [...seen, ...excerpts.join(unshown)];
    const rest = excerpts.outside(path, taken).filter((piece) => taken.length === 0 || hasCode(piece));
    return [...unitsOf('reached', excerpts.join(unshown)), ...unitsOf(standing, rest)];
  });

  const batches: { standing: Standing; source: Piece[] }[] = [];
  for (const standing of STANDINGS) {
    const own = units.filter((unit) => unit.standing === standing);
    await pacedEach(await splitStably(own, { ...terms, name: `${terms.name} ${standing}` }), (batch) => {
      batches.push({ standing, source: excerpts.join(batch.flatMap(({ source }) => source)) });
    });
  }
  return batches;
}

function chunksOf(pieces: readonly Piece[], excerpts: Excerpts, maxTokens: number): Piece[][] {
  if (excerpts.tokens(pieces) <= maxTokens) {
    return pieces.length > 0 ? [excerpts.join(pieces)] : [];
  }
  const chunks: Piece[][] = [];
  for (const piece of pieces.flatMap((one) => excerpts.split(one, maxTokens * FILL))) {
    const open = chunks.at(-1);
    if (open && excerpts.tokens([...open, piece]) <= maxTokens * FILL) {
      open.push(piece);
    } else {
      chunks.push([piece]);
    }
  }
  return chunks.map((chunk) => excerpts.join(chunk));
}
