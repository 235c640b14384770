import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { codeOf, InputError, messageOf } from '../../base/errors';
import { capitalise } from '../../base/text';
import { definitionPath, nameFault, TEAM_ANALYSES_FOLDER } from './definition';
import { TOOL_NAMES } from './fields';

/** It has no instruction yet, so it is marked as unfinished and cannot run. */
export function blankDefinition(name: string): string {
  return `---
title: "${capitalise(name.replace(/[-_]+/g, ' '))}"
# Globs of the files to review. One that starts with ! takes files out again.
files: ["**"]
# What the model may call to see other code. [] allows nothing.
tools: [${TOOL_NAMES.join(', ')}]
maxTurns: 10
# Other analyses of this folder, or ask, to which it may hand a question.
delegates: []
---

`;
}

/** Writes a new definition, and gives its path from the root. It never overwrites a file. */
export async function createDefinition(root: string, name: string, text: string): Promise<string> {
  const badName = nameFault(name);
  if (badName) {
    throw new InputError(badName);
  }
  const path = definitionPath(name);
  try {
    for (const folder of ['.pollux', TEAM_ANALYSES_FOLDER]) {
      await mkdir(join(root, folder), { recursive: true });
      if (!(await realpath(join(root, folder))).startsWith(join(await realpath(root), sep))) {
        throw new Error(`${folder} is a link that leaves the folder`);
      }
    }
    await writeFile(join(root, path), text, { flag: 'wx' });
    return path;
  } catch (error) {
    const cause = codeOf(error) === 'EEXIST' ? 'another file is in its way' : messageOf(error);
    throw new InputError(`${path} was not written: ${cause}.`);
  }
}
