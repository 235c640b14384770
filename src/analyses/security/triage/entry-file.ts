// A file in `.pollux/` that lists findings by id. People edit and merge it, and it comes with the repository.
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
import { DAY_ADVICE } from './expiry';

const FORMAT_VERSION = 1;
const MAX_MEBIBYTES = 16;
const CONFLICT_MARKER = /^(<{7}|={7}|>{7})/m;

interface Entry {
  id: string;
  rule?: string | undefined;
  file?: string | undefined;
}

export interface EntryFile<Own extends Entry> {
  path: string;
  /** The key of its entries. */
  list: string;
  entry: z.ZodType<Own>;
}

/** Says why the file cannot be used. */
class Unusable extends Error {
  override readonly name = 'Unusable';
}

export async function readEntryFile<Own extends Entry>(root: string, file: EntryFile<Own>): Promise<Own[]> {
  try {
    return parse(await readText(await confinedPath(root, file.path)), file).entries;
  } catch (error) {
    throw asInputError(error, 'read', root, file.path);
  }
}

/** Reads, changes and replaces the file, under a lock that other processes honour. */
export async function updateEntryFile<Own extends Entry>(
  root: string,
  file: EntryFile<Own>,
  change: (entries: Own[]) => Own[],
): Promise<void> {
  try {
    const path = await confinedPath(root, file.path);
    await mkdir(dirname(path), { recursive: true });
    await withLock(path, async (lost) => {
      const text = await readText(path);
      const { content, entries } = parse(text, file);
      if (text.includes('\uFFFD')) {
        throw new Unusable(
          'it has letters that are not in UTF-8, and writing it would lose them. Save it as UTF-8.',
        );
      }
      const changed = change(entries).toSorted(compareEntries);
      const json = `${JSON.stringify({ ...content, [file.list]: changed }, undefined, 2)}\n`;
      lost.throwIfAborted();
      await replaceFile(path, [Buffer.from(text.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json)]);
    });
  } catch (error) {
    throw asInputError(error, 'write', root, file.path);
  }
}

/** By file, so that two branches seldom add to the same place. */
function compareEntries(a: Entry, b: Entry): number {
  return (
    compareText(a.file ?? '', b.file ?? '') ||
    compareText(a.rule ?? '', b.rule ?? '') ||
    compareText(a.id, b.id)
  );
}

/** A repository can hold links, and must not be able to choose a file outside itself. */
async function confinedPath(root: string, relative: string): Promise<string> {
  const realRoot = await realpath(root);
  let path = realRoot;
  for (const name of relative.split('/')) {
    path = join(path, name);
    if ((await lstat(path).catch(ignoreMissing))?.isSymbolicLink()) {
      const target = await realpath(path).catch(ignoreMissing);
      if (target === undefined || !isInside(realRoot, target)) {
        throw new Unusable(`${name} is a link that does not lead to a place inside the project.`);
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
    throw new Unusable('it is not a regular file.');
  }
  if (stats.size > MAX_MEBIBYTES * 2 ** 20) {
    throw new Unusable(`it is larger than the limit of ${MAX_MEBIBYTES} MiB.`);
  }
  const text = decodeText(await readFile(path));
  if (text === undefined) {
    throw new Unusable('it is not a text file in UTF-8.');
  }
  return text;
}

function parse<Own extends Entry>(
  text: string,
  { list, entry }: EntryFile<Own>,
): { content: object; entries: Own[] } {
  if (text.trim() === '') {
    return { content: { formatVersion: FORMAT_VERSION }, entries: [] };
  }
  const conflict = text.search(CONFLICT_MARKER);
  if (conflict !== -1) {
    const line = new LineMap(text).lineAt(conflict);
    throw new Unusable(`it has a merge conflict on line ${line}. Keep the entries of both sides.`);
  }
  // Strict JSON, since comments would be lost at the next write.
  const value = parseJson(text);
  if (value === undefined) {
    throw new Unusable(
      `it is not valid JSON (${parseJsonc(text).error ?? 'a comment or a trailing comma'}).`,
    );
  }
  if (z.object({ formatVersion: z.number().gt(FORMAT_VERSION) }).safeParse(value).success) {
    throw new Unusable('a newer Pollux wrote it. Update Pollux to open it.');
  }
  const parsed = z
    .looseObject({ formatVersion: z.int().positive().default(FORMAT_VERSION), [list]: z.array(entry) })
    .safeParse(value);
  if (!parsed.success) {
    const path = parsed.error.issues[0]?.path ?? [];
    const advice = path.at(-1) === 'until' ? ` Write ${DAY_ADVICE}.` : '';
    throw new Unusable(`its content is not as expected at ${path.join('.') || 'the top'}.${advice}`);
  }
  const entries = parsed.data[list];
  return { content: parsed.data, entries: Array.isArray(entries) ? entries : [] };
}

function ignoreMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') {
    throw error;
  }
  return undefined;
}

function asInputError(error: unknown, action: 'read' | 'write', root: string, path: string): unknown {
  if (error instanceof Unusable) {
    return new InputError(`Cannot use ${path}: ${error.message}`, { file: join(root, path) });
  }
  return codeOf(error) === undefined
    ? error
    : new InputError(`Cannot ${action} ${path}: ${messageOf(error)}`, { cause: error });
}
