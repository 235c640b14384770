import { expect, test } from 'vitest';
import { piecesOf, renderLines } from '../../../src/analyses/prompts/source';
import { assumeMasked } from '../../../src/report/masked';
import { estimateTokens, lengthWithin } from '../../../src/runtimes/tokens';

const SAMPLES = {
  chinese: '根据用户编号查询订单，如果不存在则返回空列表。',
  japanese: 'ユーザーが存在しない場合は、例外を投げて処理を終了します。',
  korean: '사용자가존재하지않으면예외를던집니다',
  emoji: '🚀🎉🧪',
};

test.each(Object.entries(SAMPLES))('%s text has more than a token a character', (_name, text) => {
  expect(estimateTokens(text)).toBeGreaterThan(Array.from(text).length);
});

test('ASCII has three characters a token, and Cyrillic half as many', () => {
  expect([estimateTokens('abc', 'def'), estimateTokens('абвгде')]).toEqual([2, 4]);
});

test.each(Object.values(SAMPLES))('the start of %s that fits is whole and within its tokens', (sample) => {
  const text = `// ${sample}\n`.repeat(20);
  for (const tokens of [0, 2, 7, 50]) {
    const start = text.slice(0, lengthWithin(text, tokens));
    expect(start.isWellFormed()).toBe(true);
    expect(estimateTokens(start)).toBeLessThanOrEqual(tokens);
    expect(estimateTokens(start)).toBeGreaterThan(tokens - 3);
  }
});

test('a file with Chinese comments is cut into pieces by its tokens', () => {
  const text = assumeMasked(`# ${SAMPLES.chinese}\nfind(user)\n`.repeat(200));
  const sizes = piecesOf('a.py', text, 1000).map((piece) => estimateTokens(renderLines('a.py', text, piece)));
  expect(Math.max(...sizes)).toBeLessThanOrEqual(1000);
  expect(Math.max(...sizes)).toBeGreaterThan(900);
});
