import { expect, test } from 'vitest';
import { termsOf } from '../../../src/search/query';
import { stemOf, wordsOf } from '../../../src/search/words';

test('splits identifiers and paths into words', () => {
  expect(wordsOf('parseHTTPHeader userIDs MAX_AGE src/rate-limit.ts größeZahl').join(' ')).toBe(
    'parse http header user ids max age src rate limit ts größe zahl',
  );
});

test.each([
  'limit limits limiter limiting limited',
  'login logins',
  'cache caches cached caching',
  'retry retries retried retrying',
  'verify verified verifier',
  'validate validation validator validates',
  'connect connection connections',
  'map mapping mapped',
  'class classes',
  'process processes processor',
  'user users',
])('one stem, which starts each of: %s', (family) => {
  const words = family.split(' ');
  const stem = stemOf(words[0]!);
  expect(words.map(stemOf)).toEqual(words.map(() => stem));
  expect(words.filter((word) => !word.startsWith(stem))).toEqual([]);
});

test('drops question words, unless there is nothing else', () => {
  const stems = (question: string) =>
    termsOf(question).flatMap(({ stem, standsFor }) => (standsFor ? [] : stem));
  expect(stems('Where do we rate-limit logins?')).toEqual([
    'rat',
    'limit',
    'login',
    'ratelimit',
    'limitlogin',
  ]);
  expect(stems('where')).toEqual(['wher']);
  expect(stems('(.*?')).toEqual([]);
});
