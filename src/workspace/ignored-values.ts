import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unlessUnreachable } from '../base/errors';
import { decodeText } from '../platform/decode-text';
import { fileSkipReason, folderSkipReason } from './discovery/file-kinds';
import { repositoryOf } from './discovery/ignore-rules';
import { stampAt } from './file-stamp';
import type { KnownSecrets } from './jobs';
import { languageOf } from './languages';
import { findSecrets } from './secrets/find-secrets';
import type { Secret } from './secrets/secret';
import { looksMadeUp } from './secrets/values';
import { withUnixLineEnds } from './text';

const MAX_FILES = 300;
const MAX_FILE_BYTES = 128 * 1024;
/** An ignored folder is mostly a build's output, so only its first levels are looked at. */
const FOLDER_DEPTH = 2;
const MAX_FOLDER_ENTRIES = 200;

const ENVIRONMENT_FILE = /^\.env|\.env$|^\.dev\.vars$|^\.flaskenv$/i;
const ASSIGNMENT = /^[ \t]*(?:export |set )?[\w.-]+[ \t]*=[ \t]*["']?([^\s"']{8,})/dgm;
/** Addresses, paths, and words joined as in a name or a version. */
const NO_SECRET =
  /:\/\/|^[~.]*\/|^\$|^[\w.+-]+@[\w-]+\.|^[a-z\d]{1,11}(?:[._:/-][a-z\d]{1,11})+$|^[a-z]+\d?$/;

const ENVIRONMENT_VALUE: Omit<Secret, 'start' | 'end'> = {
  ruleId: 'secret/environment-value',
  type: 'Environment value',
  severity: 'info',
  cwe: 798,
  evidence: 'context',
  report: false,
};

interface Searched {
  stamp: string | undefined;
  found: KnownSecrets[];
}

/** This worker's last answer, by path. Nothing about an ignored file is saved to disk. */
let latest = new Map<string, Searched>();

/**
 * The secrets in files that stay home, so that they can be masked wherever else they occur. `paths` are absolute,
 * and may be folders. Blocks.
 */
export function ignoredSecrets(root: string, paths: readonly string[]): KnownSecrets[] {
  const files = [...environmentFilesAbove(root), ...paths.flatMap((path) => filesAt(path, 0))];
  const isEnvironment = (path: string): number => Number(ENVIRONMENT_FILE.test(basename(path)));
  const searched = files
    .sort((a, b) => isEnvironment(b) - isEnvironment(a))
    .slice(0, MAX_FILES)
    .map((path): [string, Searched] => {
      const stamp = stampAt(path);
      const earlier = latest.get(path);
      if (stamp !== undefined && earlier?.stamp === stamp) {
        return [path, earlier];
      }
      const text = unlessUnreachable(() => textOf(path)) ?? '';
      const secrets = [...findSecrets(text, basename(path)), ...(isEnvironment(path) ? valuesIn(text) : [])];
      return [path, { stamp, found: secrets.length > 0 ? [{ text, secrets }] : [] }];
    });
  latest = new Map(searched);
  return searched.flatMap(([, { found }]) => found);
}

/** A part of a repository is often run with the `.env` at its top. */
function environmentFilesAbove(root: string): string[] {
  const top = repositoryOf(root) ?? root;
  const files: string[] = [];
  for (let folder = root; folder !== top; ) {
    folder = dirname(folder);
    const names = unlessUnreachable(() => readdirSync(folder)) ?? [];
    files.push(...names.filter((name) => ENVIRONMENT_FILE.test(name)).map((name) => join(folder, name)));
  }
  return files.flatMap((path) => filesAt(path, FOLDER_DEPTH));
}

function filesAt(path: string, depth: number): string[] {
  const name = basename(path);
  const stats = unlessUnreachable(() => statSync(path));
  if (stats?.isDirectory()) {
    const isEntered = depth < FOLDER_DEPTH && !folderSkipReason(name);
    const names = (isEntered && unlessUnreachable(() => readdirSync(path))) || [];
    return names.slice(0, MAX_FOLDER_ENTRIES).flatMap((inner) => filesAt(join(path, inner), depth + 1));
  }
  const isWanted = !fileSkipReason(name) && (depth === 0 || languageOf(name).kind !== 'code');
  return stats?.isFile() && stats.size <= MAX_FILE_BYTES && isWanted ? [path] : [];
}

/** A file in two encodings is not read as source, but its values must still be known. */
function textOf(path: string): string {
  const bytes = readFileSync(path);
  const mixed = ENVIRONMENT_FILE.test(basename(path))
    ? bytes.toString('latin1').replace(/^\xff\xfe|\0/g, '')
    : '';
  return withUnixLineEnds(decodeText(bytes) ?? mixed);
}

/** In such a file any value that was made up may be a secret, whatever it is called. */
function valuesIn(text: string): Secret[] {
  return [...text.matchAll(ASSIGNMENT)].flatMap(({ 1: value = '', indices }) => {
    const [start, end] = indices?.[1] ?? [0, 0];
    return looksMadeUp(value) && !NO_SECRET.test(value) ? { ...ENVIRONMENT_VALUE, start, end } : [];
  });
}
