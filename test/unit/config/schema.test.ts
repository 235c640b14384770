import { expect, test } from 'vitest';
import * as z from 'zod';
import { projectConfigSchema } from '../../../src/config/project-config';

// `npx vitest run -u test/unit/config` rewrites the file.
test('the JSON schema that gives completion is the one that Pollux validates with', async () => {
  const schema = z.toJSONSchema(projectConfigSchema, { target: 'draft-7' });
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot(
    '../../../schemas/config.schema.json',
  );
});
