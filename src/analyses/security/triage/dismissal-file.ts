import { lstat, mkdir, readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { codeOf, InputError, messageOf } from '../../../base/errors';
import { parseJson } from '../../../base/json';
import { LineMap } from '../../../base/line-map';
import { decodeText } from '../../../platform/decode-text';
import { withLock } from '../../../platform/file-lock';
import { parseJsonc } from '../../../platform/jsonc';
import { isInside } from '../../../platform/paths';
import { replaceFile } from '../../../platform/replace-file';
import { compareText } from '../../../report/finding';
import { DAY_ADVICE, daySchema } from './expiry';

export const DISMISSED_PATH = '.pollux/dismissed.json';
const FORMAT_VERSION = 1;
const MAX_MEBIBYTES = 16;
const CONFLICT_MARKER = /^(<{7}|={7}|>{7})/m;

/** Loose, so that what a team or a later version adds is written back. */
const entrySchema = z.looseObject({
  id: z.string().min(1),
  rule: z.string().optional(),
  file: z.string().optional(),
  title: z.string().optional(),
  reason: z.string().optional(),
  /** See `Finding`. */
  surroundings: z.string().optional(),
  /** The last day on which it holds. */
  until: daySchema.optional(),
  /** Only for a model's finding: the masked code that it quoted. */
  code: z.string().optional(),
});
export type DismissalEntry = z.infer<typeof entrySchema>;

const contentSchema = z.looseObject({
  formatVersion: z.int().positive().default(FORMAT_VERSION),
  dismissed: z.array(entrySchema),
});
type Content = z.infer<typeof contentSchema>;

/** Also that of a project inside the analysed one. */
export function isDismissalFile(path: string): boolean {
  return path === DISMISSED_PATH || path.endsWith(`/${DISMISSED_PATH}`);
}

export async function readEntries(root: string): Promise<DismissalEntry[]> {
  try {
    return parse(await readText(await confinedPath(root))).dismissed;
  } catch (error) {
    throw asInputError(error, 'read');
  }
}

/** Reads, changes and replaces the file, under a lock that other processes honour. */
export async function updateEntries(
  root: string,
  change: (entries: DismissalEntry[]) => DismissalEntry[],
): Promise<void> {
  try {
    const path = await confinedPath(root);
    await mkdir(dirname(path), { recursive: true });
    await withLock(path, async (lost) => {
      const text = await readText(path);
      const content = parse(text);
      if (text.includes('\uFFFD')) {
        throw unusable(
          'it has letters that are not in UTF-8, and writing it would lose them. Save it as UTF-8.',
        );
      }
      const dismissed = change(content.dismissed).toSorted(compareEntries);
      const json = `${JSON.stringify({ ...content, dismissed }, undefined, 2)}\n`;
      lost.throwIfAborted();
      await replaceFile(path, [Buffer.from(text.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json)]);
    });
  } catch (error) {
    throw asInputError(error, 'write');
  }
}

/** By file, so that two branches seldom add to the same place. */
function compareEntries(a: DismissalEntry, b: DismissalEntry): number {
  return (
    compareText(a.file ?? '', b.file ?? '') ||
    compareText(a.rule ?? '', b.rule ?? '') ||
    compareText(a.id, b.id)
  );
}

/** A repository can hold links, and must not be able to choose a file outside itself. */
async function confinedPath(root: string): Promise<string> {
  const realRoot = await realpath(root);
  let path = realRoot;
  for (const name of DISMISSED_PATH.split('/')) {
    path = join(path, name);
    if ((await lstat(path).catch(ignoreMissing))?.isSymbolicLink()) {
      const target = await realpath(path).catch(ignoreMissing);
      if (target === undefined || !isInside(realRoot, target)) {
        throw unusable(`${name} is a link that does not lead to a place inside the project.`);
      }
      path = target;
    }
  }
  return path;
}

/** Empty if there is no file. */
async function readText(path: string): Promise<string> {
  const stats = await stat(path).catch(ignoreMissing);
  if (!stats) {
    return '';
  }
  if (!stats.isFile()) {
    throw unusable('it is not a regular file.');
  }
  if (stats.size > MAX_MEBIBYTES * 2 ** 20) {
    throw unusable(`it is larger than the limit of ${MAX_MEBIBYTES} MiB.`);
  }
  const text = decodeText(await readFile(path));
  if (text === undefined) {
    throw unusable('it is not a text file in UTF-8.');
  }
  return text;
}

function parse(text: string): Content {
  if (text.trim() === '') {
    return { formatVersion: FORMAT_VERSION, dismissed: [] };
  }
  const conflict = text.search(CONFLICT_MARKER);
  if (conflict !== -1) {
    const line = new LineMap(text).lineAt(conflict);
    throw unusable(`it has a merge conflict on line ${line}. Keep the entries of both sides.`);
  }
  // Strict JSON, since comments would be lost at the next write.
  const value = parseJson(text);
  if (value === undefined) {
    throw unusable(`it is not valid JSON (${parseJsonc(text).error ?? 'a comment or a trailing comma'}).`);
  }
  if (z.object({ formatVersion: z.number().gt(FORMAT_VERSION) }).safeParse(value).success) {
    throw unusable('a newer Pollux wrote it. Update Pollux to open it.');
  }
  const parsed = contentSchema.safeParse(value);
  if (!parsed.success) {
    const path = parsed.error.issues[0]?.path ?? [];
    const advice = path.at(-1) === 'until' ? ` Write ${DAY_ADVICE}.` : '';
    throw unusable(`its content is not as expected at ${path.join('.') || 'the top'}.${advice}`);
  }
  return parsed.data;
}

function ignoreMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') {
    throw error;
  }
  return undefined;
}

function unusable(cause: string): InputError {
  return new InputError(`Cannot use ${DISMISSED_PATH}: ${cause}`);
}

function asInputError(error: unknown, action: 'read' | 'write'): unknown {
  return codeOf(error) === undefined
    ? error
    : new InputError(`Cannot ${action} ${DISMISSED_PATH}: ${messageOf(error)}`, { cause: error });
}
