import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../base/errors';
import { formatCount } from '../base/format';
import { folderSkipReason } from '../workspace/discovery/file-kinds';
import type { LocalFiles } from '../workspace/local-files';
import type { Measurement } from './coverage-types';

const MAX_DEPTH = 6;
const MAX_FOLDERS = 20_000;

/** The names that tools give by default. Such a file is meant as a report, whatever it holds. */
const USUAL_NAME =
  /(?:^|\/)(?:lcov\.info|coverage-final\.json|(?:cobertura-)?coverage\.(?:xml|lcov|out)|cover\.out|jacoco(?:testreport)?\.xml|coverage\.(?:cobertura|opencover)\.xml|clover\.xml|\.resultset\.json)$/i;
const REPORT_EXTENSION = /\.(?:lcov|info|out|cov|coverprofile)$/i;
const DATA_EXTENSION = /\.(?:xml|json|txt|dat)$/i;
const TELLING_WORD = /cov|jacoco|cobertura|clover|kover|resultset/i;
/** Samples, and raw data that has not been through source maps. */
const NOT_OF_THIS_CODE = /(?:^|\/)(?:_*fixtures_*|testdata|\.nyc_output|coverage\/\.?tmp)\//i;
const BULK_FOLDER =
  /^(?:\.git|vendor|third[_-]party|Pods|\.?cache|classes|test-classes|incremental|deps|\.fingerprint|lcov-report|__pycache__)$/i;

export interface Search {
  /** Sorted. Only their content tells which of them are reports. */
  candidates: string[];
  faults: Measurement['faults'];
}

export function hasUsualName(path: string): boolean {
  return USUAL_NAME.test(path);
}

/** Looks among the snapshot's files, and inside the folders that it left out. Follows no link. Blocks. */
export function findReports({ root, sources, passedOver }: LocalFiles): Search {
  const candidates = [...sources, ...passedOver].filter(mayBeReport);
  const faults: Search['faults'] = [];
  // Shallow folders come first, so that the limit cuts off the least likely ones.
  const queue = passedOver.filter((path) => path.endsWith('/')).map((folder) => ({ folder, depth: 0 }));
  let listed = 0;
  for (const { folder, depth } of queue) {
    if (!isWorthListing(folder)) {
      continue;
    }
    if (++listed > MAX_FOLDERS) {
      const limit = formatCount(MAX_FOLDERS);
      faults.push({ file: folder, cause: `the search for reports stopped here, after ${limit} folders` });
      break;
    }
    for (const entry of ownEntries(root, folder, faults)) {
      const path = folder + entry.name;
      if (entry.isDirectory() && depth < MAX_DEPTH) {
        queue.push({ folder: `${path}/`, depth: depth + 1 });
      } else if (entry.isFile() && mayBeReport(path)) {
        candidates.push(path);
      }
    }
  }
  return { candidates: candidates.sort(), faults };
}

function mayBeReport(path: string): boolean {
  const fits = REPORT_EXTENSION.test(path) || (DATA_EXTENSION.test(path) && TELLING_WORD.test(path));
  return fits && !NOT_OF_THIS_CODE.test(path);
}

function isWorthListing(folder: string): boolean {
  const name = folder.split('/').at(-2) ?? '';
  const isVendored = folderSkipReason(name) === 'vendored' || name.toLowerCase() === 'node_modules';
  return !isVendored && !BULK_FOLDER.test(name) && !NOT_OF_THIS_CODE.test(folder);
}

/** Nothing for another checkout or a virtual environment. */
function ownEntries(root: string, folder: string, faults: Search['faults']): Dirent[] {
  try {
    const entries = readdirSync(join(root, folder), { withFileTypes: true });
    return entries.some(({ name }) => name === '.git' || name === 'pyvenv.cfg') ? [] : entries;
  } catch (error) {
    // An ignored folder may be anything, such as a database's volume. Only one named for coverage is missed.
    if (codeOf(error) !== 'ENOENT' && TELLING_WORD.test(folder)) {
      faults.push({ file: folder, cause: `it cannot be read (${codeOf(error) ?? messageOf(error)})` });
    }
    return [];
  }
}
