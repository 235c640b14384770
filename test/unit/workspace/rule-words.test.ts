import ignore from 'ignore';
import { expect, it } from 'vitest';
import { wordsOfRules } from '../../../src/workspace/discovery/rule-words';

it.each([
  ['*.log', 'a/B.LOG'],
  ['/docs/**/out/', 'docs/out/a.js'],
  ['*.py[cod]', 'a.pyc'],
  ['[Bb]uildings', 'Buildings'],
  ['a?longer', 'a-longer'],
  ['\\#notes', '#notes'],
  ['two\\ words  ', 'two words'],
  ['*', 'anything'],
  ['größe', 'größe'],
  ['# comment\nfirst\n!kept.txt', 'kept.txt'],
])('lets through what the rule %j matches', (rules, path) => {
  const { ignored, unignored } = ignore().add(rules).test(path);
  expect(ignored || unignored).toBe(true);
  expect(wordsOfRules(rules).test(path)).toBe(true);
});

it('holds back a path that has no word of any rule', () => {
  expect(wordsOfRules('# src\n\n*.log\nbuild/\n').test('src/catalog.ts')).toBe(false);
});
