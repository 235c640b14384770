import { expect, test } from 'vitest';
import { decodeText } from '../../../src/platform/decode-text';
import { hashText } from '../../../src/workspace/text';
import { ENCODINGS, utf16 } from './made-up';

test.each(Object.entries(ENCODINGS))('reads %s', (_name, encode) => {
  const text = 'const café = "“5 €";\r\nnext\n';
  expect(decodeText(encode(text))).toBe(text);
  expect(decodeText(encode(''))).toBe('');
});

test('does not take UTF-16 without a BOM for other text', () => {
  const text = '// 一个中文的注释，写得比较长一些\nx = 1\n';
  expect(decodeText(utf16(text, 'le'))).toBeUndefined();
  expect(decodeText(utf16(text, 'be'))).toBeUndefined();
});

test('a legacy encoding loses its own letters, and no position', () => {
  expect(decodeText(Buffer.from('// café\nx = 1', 'latin1'))).toBe('// caf\uFFFD\nx = 1');
});

test('knows binary data', () => {
  expect(decodeText(Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'))).toBeUndefined();
  expect(decodeText(Buffer.alloc(64))).toBeUndefined();
  expect(decodeText(Buffer.from([1, 0, 2, 0, 3, 0, 4, 0]))).toBeUndefined();
});

test('a hash depends on the text but not on its line endings', () => {
  expect(hashText('a\r\nb\rc')).toBe(hashText('a\nb\nc'));
  expect(hashText('a\nb')).not.toBe(hashText('a\nc'));
});
