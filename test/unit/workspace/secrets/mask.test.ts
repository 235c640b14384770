// @module-tag slow
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findSecrets } from '../../../../src/workspace/secrets/find-secrets';
import { maskText } from '../../../../src/workspace/secrets/mask';
import { noise, privateKey } from '../made-up';

const RUNS = { seed: 1, numRuns: 500 };

const fragment = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.constantFrom('password', 'token', ' = ', '=', ': ', '"', "'", '\n', '\r\n', '\r', ' ', '*', '😀', '@db'),
  fc.constantFrom('hunter2', 'postgres://app:', 'Bearer ', noise(24), `ghp_${noise(36)}`, privateKey().pem),
);
const anyText = fc.array(fragment, { maxLength: 30, size: 'max' }).map((parts) => parts.join(''));

test('masking only ever puts a star in the place of a character that is no line break', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const masked = maskText(text);
      const restored = masked.replace(/\*/g, (star, index) =>
        /[\r\n]/.test(text[index]!) ? star : text[index]!,
      );
      expect(restored).toBe(text);
    }),
    RUNS,
  );
});

test('masked text holds no secret, and masking it again changes nothing', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const masked = maskText(text);
      expect(maskText(masked)).toBe(masked);
      expect(findSecrets(masked.replace(/\r\n?/g, '\n'))).toEqual([]);
    }),
    RUNS,
  );
});

test('no part of a secret is left, whatever lines surround it', () => {
  const place = fc.constantFrom<(value: string) => string>(
    (value) => `password = "${value}"`,
    (value) => `API_KEY=${value}`,
    (value) => `failed with ${value}.`,
    (value) => `postgres://app:${value}@db/app`,
    (value) => `Authorization: Bearer ${value}`,
    (value) => `GET /v1/models?key=${value}&alt=sse`,
  );
  fc.assert(
    fc.property(anyText, place, fc.nat(), anyText, (before, put, seed, after) => {
      const prefix = put('').startsWith('failed') ? 'ghp_' : '';
      const value = prefix + noise(36, `${seed}`);
      const masked = maskText(`${before}\n${put(value)}\n${after} again ${value}`);
      for (const part of value.match(/.{9}/g)!) {
        expect(masked).not.toContain(part);
      }
    }),
    RUNS,
  );
});

test('a value that spans lines keeps its line breaks', () => {
  expect(maskText('DB_PASSWORD="one\r\ntwo"\r\nPORT=1')).toBe('DB_PASSWORD="***\r\n***"\r\nPORT=1');
});

test('a common word is masked only where it is a password', () => {
  expect(maskText('postgres://postgres:postgres@db')).toBe('postgres://postgres:********@db');
});
