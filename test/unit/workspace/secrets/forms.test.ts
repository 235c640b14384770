import { describe, expect, test } from 'vitest';
import { findSecrets } from '../../../../src/workspace/secrets/find-secrets';
import { maskText } from '../../../../src/workspace/secrets/mask';
import { blankOut } from '../../../../src/workspace/secrets/spans';
import { type Form, readForms } from './forms';

function each(name: string) {
  return test.each(readForms(name).map((form) => [form.title, form] as const));
}

/** What is left of a form's values in its masked text. */
function leftOf({ values }: Form, masked: string) {
  return values.map(({ start, end }) => masked.slice(start, end).replace(/[*\s]/g, '')).join('');
}

function findings({ text, path }: Form) {
  return findSecrets(text, path).filter(({ report }) => report);
}

describe('a finding', () => {
  each('reported')('%s', (_, form) => {
    expect(form.values).not.toEqual([]);
    expect(leftOf(form, blankOut(form.text, findings(form)))).toBe('');
  });
});

describe('masked', () => {
  each('masked')('%s', (_, form) => {
    expect(form.values).not.toEqual([]);
    expect(leftOf(form, blankOut(form.text, findSecrets(form.text, form.path)))).toBe('');
  });
});

describe('no finding', () => {
  each('quiet')('%s', (_, form) => expect(findings(form)).toEqual([]));
});

describe('left as it is', () => {
  each('untouched')('%s', (_, { text, path }) => expect(blankOut(text, findSecrets(text, path))).toBe(text));
});

test('a secret in base64 is masked where it is printed decoded', () => {
  const text = `kind: Secret\ndata:\n  ledger: ${btoa('Zebula4471')}\n---\nconnected with Zebula4471`;
  expect(maskText(text)).toMatch(/connected with \*{10}$/);
});

test.each([
  'password=',
  'tokens: [',
  '{"kind":"Secret","data":',
  '<a name="password">',
  'login(',
  '> ',
  '\\"',
])('a secret is still found after %s is repeated and never closed', (unit) => {
  const text = `${unit.repeat(3000)}\nDB_PASSWORD=Zebula4471\n`;
  expect(maskText(text)).toMatch(/\nDB_PASSWORD=\*{10}\n$/);
});
