import { expect, test } from 'vitest';
import * as z from 'zod';
import { builtInRules } from '../../../../src/security/rules/built-in';
import { ruleFileSchema } from '../../../../src/security/rules/rule-schema';

test('the built-in rules are plain data', () => {
  expect(structuredClone(builtInRules())).toEqual(builtInRules());
});

// `npx vitest run -u test/unit/security/rules/schema` rewrites the file.
test('the JSON schema that gives completion is the one that Pollux validates with', async () => {
  const format = ruleFileSchema({ languages: [], weaknesses: [], kinds: [], regExp: RegExp });
  const schema = z.toJSONSchema(format, { target: 'draft-7', io: 'input', reused: 'ref' });
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot(
    '../../../../schemas/rules.schema.json',
  );
});
