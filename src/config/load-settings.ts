import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type * as z from 'zod';
import { codeOf, InputError, messageOf } from '../base/errors';
import { decodeExactly } from '../platform/decode-text';
import { parseJsonc } from '../platform/jsonc';
import type { Problem } from '../report/report';
import { PROJECT_CONFIG_PATH, PROJECT_CONFIG_VERSION, projectConfigSchema } from './project-config';
import { type Settings, settingsSchema } from './settings';

const MAX_MEBIBYTES = 4;

export interface SettingsSources {
  /** The analysed folder, whose `.pollux/config.json` is read if it has one. */
  root?: string;
  /** Replaces that file, and must exist. */
  configFile?: string;
  /** The user's own settings, as a nested object. */
  user: unknown;
  /** Where `user` came from, for messages. */
  userSource: string;
}

export interface LoadedSettings {
  settings: Settings;
  notices: Problem[];
}

/** The project's configuration wins over the user's settings, except that excludes and private packages add up. */
export async function loadSettings(sources: SettingsSources): Promise<LoadedSettings> {
  const user = validate(settingsSchema, sources.user ?? {}, sources.userSource);
  const notices = ignoredKeys(sources.user, user, sources.userSource);

  const file = sources.configFile ?? (sources.root && join(sources.root, PROJECT_CONFIG_PATH));
  const written = file ? await readSettingsFile(file, file === sources.configFile) : undefined;
  if (written === undefined) {
    if (sources.configFile) {
      throw new InputError(`The configuration file ${sources.configFile} does not exist.`);
    }
    return { settings: user, notices };
  }

  const name = sources.configFile ?? PROJECT_CONFIG_PATH;
  const project = validate(projectConfigSchema, written, name, file);
  const { $schema: _schema, formatVersion = PROJECT_CONFIG_VERSION, ...overrides } = project;
  if (formatVersion > PROJECT_CONFIG_VERSION) {
    throw new InputError(`${name} has format version ${formatVersion}, which needs a newer Pollux.`);
  }
  const settings = settingsSchema.parse(overlay(user, overrides));
  settings.exclude = [...new Set([...user.exclude, ...settings.exclude])];
  const privatePackages = [...user.dependencies.privatePackages, ...settings.dependencies.privatePackages];
  settings.dependencies.privatePackages = [...new Set(privatePackages)];
  return { settings, notices: [...notices, ...ignoredKeys(written, project, name)] };
}

/**
 * The parsed content of a JSON file that may hold comments, or undefined if there is no such file. Only a file
 * that the user named may be a pipe, since reading one can wait for ever.
 */
export async function readSettingsFile(file: string, mayBePipe = false): Promise<unknown> {
  let bytes: Uint8Array;
  try {
    const stats = await stat(file);
    if (!stats.isFile() && (!mayBePipe || stats.isDirectory())) {
      throw new Error('it is not a regular file.');
    }
    if (stats.size > MAX_MEBIBYTES * 2 ** 20) {
      throw new Error(`it is larger than the limit of ${MAX_MEBIBYTES} MiB.`);
    }
    bytes = await readFile(file);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
      return undefined;
    }
    throw new InputError(`Cannot read ${file}: ${messageOf(error)}`);
  }
  const text = decodeExactly(bytes);
  const parsed =
    text === undefined ? { value: undefined, error: 'it is not text in UTF-8' } : parseJsonc(text);
  if (parsed.error) {
    throw new InputError(`${file} is not valid JSON: ${parsed.error}.`, { file });
  }
  return parsed.value ?? {};
}

function validate<T>(schema: z.ZodType<T>, value: unknown, source: string, file?: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) {
    return parsed.data;
  }
  const faults = parsed.error.issues.map(
    (issue) => `${issue.path.join('.') || 'top level'}: ${issue.message}`,
  );
  throw new InputError(`Bad setting in ${source}. ${faults.join('; ')}`, { file });
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function overlay(base: unknown, changes: unknown): unknown {
  if (!isRecord(base) || !isRecord(changes)) {
    return changes ?? base;
  }
  const changed = Object.entries(changes).map(([key, value]) => [key, overlay(base[key], value)]);
  return { ...base, ...Object.fromEntries(changed) };
}

/** A notice, not an error: a teammate on an older Pollux must still be able to use a newer file. */
function ignoredKeys(written: unknown, understood: unknown, source: string): Problem[] {
  return droppedPaths(written, understood).map((path) => ({
    code: 'setting-ignored',
    message: Object.hasOwn(settingsSchema.shape, path)
      ? `"${path}" in ${source} was ignored: only your own settings can choose it.`
      : `"${path}" in ${source} was ignored: there is no such setting.`,
    ...(source === PROJECT_CONFIG_PATH && { file: source }),
  }));
}

function droppedPaths(written: unknown, understood: unknown): string[] {
  if (!isRecord(written) || !isRecord(understood)) {
    return [];
  }
  return Object.keys(written).flatMap((key) =>
    Object.hasOwn(understood, key)
      ? droppedPaths(written[key], understood[key]).map((path) => `${key}.${path}`)
      : [key],
  );
}
