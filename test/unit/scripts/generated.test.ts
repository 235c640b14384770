import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
// @ts-expect-error The build's scripts are plain JavaScript.
import { generatedFiles } from '../../../scripts/lib/generated.mjs';

const root = join(import.meta.dirname, '../../..');

test.each(Object.entries(generatedFiles(root)))('%s is as "npm run generate" writes it', (path, text) => {
  expect(readFileSync(join(root, path), 'utf8')).toBe(text);
});
