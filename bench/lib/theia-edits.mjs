import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Nearly all of Theia depends on it. */
export const EDITED_FILE = 'packages/core/src/common/uri.ts';
export const NEW_FILES = 'packages/core/src/common/unrelated-';

/** Each can be made again and again. None changes what a scan should find. */
export const EDITS = {
  'a comment': async (root) => {
    const path = join(root, EDITED_FILE);
    await writeFile(path, `// A comment.\n${await readFile(path, 'utf8')}`);
  },
  'a new file': (root) =>
    writeFile(
      join(root, `${NEW_FILES}${randomUUID().slice(0, 8)}.ts`),
      'export function doubled(count: number): number {\n  return 2 * count;\n}\n',
    ),
};
