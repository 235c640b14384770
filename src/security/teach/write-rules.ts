// Writes approved changes of a team's rule files.
import { mkdir, readFile, realpath } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { InputError, messageOf } from '../../base/errors';
import { readProjectFiles } from '../../config/project-files';
import { isInside } from '../../platform/paths';
import type { RuleFileChange } from '../../report/details/teach';
import { writeUserFile } from '../../store/user-file';
import { hashText } from '../../workspace/text';
import { RULES_FOLDER } from '../rules/team-files';

/** The new lines end as the text's first does. */
export function withInsertions(text: string, insertions: RuleFileChange['insertions']): string {
  const [end = '\n'] = /\r\n?|\n/.exec(text) ?? [];
  const lines: string[] = text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
  for (const { after, lines: added } of insertions.toReversed()) {
    const previous = lines[after - 1];
    if (previous !== undefined && !/[\r\n]$/.test(previous)) {
      lines[after - 1] = previous + end;
    }
    lines.splice(after, 0, added.map((line) => line + end).join(''));
  }
  return lines.join('');
}

/** If any of the files is not as it was when the changes were made, none is written. */
export async function writeRules(root: string, changes: readonly RuleFileChange[]): Promise<void> {
  const isWanted = (name: string): boolean => changes.some(({ file }) => file === `${RULES_FOLDER}/${name}`);
  const files = await readProjectFiles(root, RULES_FOLDER, isWanted, new Map());
  const texts = changes.map(({ file, hash, insertions }) => {
    if (posix.dirname(file) !== RULES_FOLDER) {
      throw new InputError(`${file} is no rule file, so nothing was written.`);
    }
    const found = files.find(({ path }) => path === file);
    const text = found && 'text' in found ? found.text : undefined;
    if (hash === null ? found : text === undefined || hashText(text) !== hash) {
      const hasThem = insertions.every(({ lines }) => lines.every((line) => text?.includes(line)));
      throw new InputError(
        hasThem
          ? `These rules are in ${file} already, so nothing was written.`
          : `${file} has changed since these rules were proposed, so nothing was written. Teach Pollux again.`,
      );
    }
    return { file, isNew: hash === null, text: withInsertions(text ?? '', insertions) };
  });
  for (const { file, isNew, text } of texts) {
    try {
      await makeFolder(root);
      const path = join(root, file);
      await writeUserFile(path, encodedLike(isNew ? Buffer.alloc(0) : await readFile(path), text));
    } catch (error) {
      throw new InputError(`${file} was not written: ${messageOf(error)}.`);
    }
  }
}

async function makeFolder(root: string): Promise<void> {
  for (const folder of [posix.dirname(RULES_FOLDER), RULES_FOLDER]) {
    await mkdir(join(root, folder), { recursive: true });
    if (!isInside(await realpath(root), await realpath(join(root, folder)))) {
      throw new Error(`${folder} is a link that leaves the folder`);
    }
  }
}

/** With the byte order mark and the encoding of the old bytes. */
function encodedLike(old: Buffer, text: string): Buffer {
  const start = old.toString('hex', 0, 3);
  if (start.startsWith('fffe') || start.startsWith('feff')) {
    const bytes = Buffer.from(`\uFEFF${text}`, 'utf16le');
    return start.startsWith('feff') ? bytes.swap16() : bytes;
  }
  return Buffer.from(start === 'efbbbf' ? `\uFEFF${text}` : text);
}
