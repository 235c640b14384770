import type { SearchDetails, SearchMatch } from '../details/search';
import { type Block, list, section } from './blocks';

const MATCHES_WITH_CODE = 8;
const FURTHER_MATCHES = 15;

export function searchBlocks({ widenedWith, matches }: SearchDetails): Block[] {
  const picked = matches.filter(({ origin }) => origin === 'model').length;
  const withCode = picked > 0 ? picked : MATCHES_WITH_CODE;
  const widened: Block[] =
    widenedWith.length > 0
      ? [{ kind: 'text', tone: 'quiet', text: `Also searched for: ${widenedWith.join(', ')}` }]
      : [];
  return [
    ...widened,
    ...section('Matches', ...matches.slice(0, withCode).flatMap(matchBlocks)),
    ...section('Further matches', list(matches.slice(withCode).map(titleOf), FURTHER_MATCHES)),
  ];
}

function matchBlocks(match: SearchMatch): Block[] {
  const { origin, reason, excerpt } = match;
  return [
    { kind: 'heading', level: 3, text: titleOf(match) },
    origin === 'model'
      ? { kind: 'markdown', label: 'From the model, quote checked', text: reason }
      : { kind: 'text', tone: 'quiet', text: reason },
    { kind: 'code', text: excerpt.text, firstLine: excerpt.line },
  ];
}

function titleOf({ file, line, symbol }: SearchMatch): string {
  return symbol ? `${symbol} (${file}:${line})` : `${file}:${line}`;
}
