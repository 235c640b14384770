import { readFile, stat } from 'node:fs/promises';
import * as z from 'zod';
import { codeOf, InputError, messageOf } from '../../../base/errors';
import { parseJson } from '../../../base/json';
import { decodeText } from '../../../platform/decode-text';
import { parseJsonc } from '../../../platform/jsonc';
import { type SarifRun, sarifLogSchema } from './sarif-schema';

const MAX_MEBIBYTES = 64;
const headerSchema = z.object({ version: z.string(), runs: z.unknown().nonoptional() });

/** Throws an `InputError` that names the cause. */
export async function readSarif(path: string): Promise<SarifRun[]> {
  const text = decodeText(await readBytes(path));
  if (text === undefined) {
    throw unusable(path, 'it is not a text file');
  }
  if (text.trim() === '') {
    throw unusable(path, 'it is empty');
  }
  const strict = parseJson(text);
  const { value, error } = strict === undefined ? parseJsonc(text) : { value: strict, error: undefined };
  if (error) {
    throw unusable(path, `it is not valid JSON (${error})`);
  }
  const version = headerSchema.safeParse(value).data?.version;
  if (version === undefined) {
    throw unusable(path, 'it is not SARIF, which has a "version" and "runs"');
  }
  if (!version.startsWith('2.1.')) {
    throw unusable(path, `it is SARIF ${version.slice(0, 20)}, and only 2.1.0 can be read`);
  }
  const log = sarifLogSchema.safeParse(value);
  if (!log.success) {
    throw unusable(path, `its content is not as expected at ${log.error.issues[0]?.path.join('.')}`);
  }
  return log.data.runs;
}

async function readBytes(path: string): Promise<Buffer> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) {
      throw unusable(path, 'it is not a regular file');
    }
    if (stats.size > MAX_MEBIBYTES * 2 ** 20) {
      throw unusable(path, `it is larger than the limit of ${MAX_MEBIBYTES} MiB`);
    }
    return await readFile(path);
  } catch (error) {
    if (codeOf(error) === undefined) {
      throw error;
    }
    throw unusable(path, codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error));
  }
}

function unusable(path: string, cause: string): InputError {
  return new InputError(`Cannot import ${path}: ${cause}.`);
}
