import type { CodeSymbol } from '../../code/index/file-facts';
import type { Indexed } from '../../code/index/index-types';
import { paced } from '../../platform/paced';
import type { RankedFile } from '../../project/centrality';
import { assumeMasked, type MaskedText } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';
import type { Masker } from '../../workspace/snapshot-types';

const SYMBOLS_A_FILE = 6;
const METHODS_A_CLASS = 4;
const HEADING = 'Most central files first, each with its number of importers and its main symbols:';

/** As many files as fit, in the order given. */
export async function repositoryMap(
  ranked: readonly RankedFile[],
  indexed: Indexed<'symbols'>,
  masker: Masker,
  maxTokens: number,
): Promise<MaskedText> {
  const lines: string[] = [];
  let left = maxTokens - estimateTokens(HEADING);
  for (const { file, importers } of ranked) {
    const symbols = await paced(() => masker.text(mainSymbols(indexed.files.get(file)?.symbols ?? [])));
    const line = `${JSON.stringify(file)} (${importers}) ${symbols}`.trimEnd();
    left -= estimateTokens(line, '\n');
    if (left < 0) {
      break;
    }
    lines.push(line);
  }
  return assumeMasked(lines.length > 0 ? [HEADING, ...lines].join('\n') : '');
}

/** Public before the rest, then the longest, such as `Limiter{check, reset}, createLimiter()`. */
function mainSymbols(symbols: readonly CodeSymbol[]): string {
  const isPublic = ({ visibility }: CodeSymbol): number => Number(visibility === 'public');
  const length = ({ line, endLine }: CodeSymbol): number => endLine - line;
  const byWeight = symbols.toSorted((a, b) => isPublic(b) - isPublic(a) || length(b) - length(a));
  return byWeight
    .filter(({ parent }) => parent === undefined)
    .slice(0, SYMBOLS_A_FILE)
    .map(({ name, kind }) => {
      const methods = byWeight
        .filter((member) => member.parent === name && member.kind === 'method' && isPublic(member))
        .slice(0, METHODS_A_CLASS)
        .map((method) => method.name);
      if (methods.length > 0) {
        return `${name}{${methods.join(', ')}}`;
      }
      return kind === 'function' ? `${name}()` : name;
    })
    .join(', ');
}
