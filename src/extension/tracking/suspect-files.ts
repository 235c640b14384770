import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf } from '../../base/errors';
import type { RunResult } from '../../executor/run-types';
import { type Folder, openDocuments } from '../editor/documents';

/** Past this many files, an old report is compared only with those whose time stamp is newer. */
const COMPARE_ALL_UP_TO = 2000;

/** The files of a stored report that may have changed since. */
export async function suspectFiles(folder: Folder, { report, fileHashes }: RunResult): Promise<string[]> {
  const paths = Object.keys(fileHashes);
  if (paths.length <= COMPARE_ALL_UP_TO) {
    return paths;
  }
  const suspects = [...openDocuments(folder).keys()];
  for (const path of paths) {
    if (await touchedSince(join(folder.uri.fsPath, path), Date.parse(report.startedAt))) {
      suspects.push(path);
    }
  }
  return suspects;
}

async function touchedSince(file: string, time: number): Promise<boolean> {
  try {
    return (await stat(file)).ctimeMs >= time;
  } catch (error) {
    if (codeOf(error) === undefined) {
      throw error;
    }
    return true;
  }
}
