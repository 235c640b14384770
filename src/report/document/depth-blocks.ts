import { formatCount } from '../../base/format';
import { firstFew } from '../../base/text';
import type { Depth } from '../details/depth';
import { type Block, list, section } from './blocks';

const FILES_NAMED = 5;

export function depthBlocks({ languages, partlyParsed }: Depth): Block[] {
  const at = (wanted: string): string =>
    languages
      .filter(({ depth }) => depth === wanted)
      .map(({ name, files }) => `${name} (${formatCount(files)})`)
      .join(', ');
  const lines = [
    at('syntax') && `Parsed: ${at('syntax')}`,
    at('text') && `Read as text only: ${at('text')}`,
    partlyParsed.length > 0 ? `Parsed in part: ${firstFew(partlyParsed, FILES_NAMED)}` : '',
  ];
  return section('How the code was read', list(lines.filter(Boolean)));
}
