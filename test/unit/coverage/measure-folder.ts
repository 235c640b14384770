import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Measurement } from '../../../src/coverage/coverage-types';
import { readReports } from '../../../src/coverage/read-reports';
import { discover } from '../../../src/workspace/discovery/discover';
import { tempFolder } from '../../support/temp-folder';

const FIXTURES = join(import.meta.dirname, '../../fixtures/coverage');

/** What a real tool wrote. `test/fixtures/coverage/make.sh` says how. */
export function report(path: string): string {
  return readFileSync(join(FIXTURES, 'reports', path), 'utf8');
}

/** The files of the project that a report's path starts with, placed under `folder`. */
export function projectOf(reportPath: string, folder = ''): Record<string, string> {
  const project = join(FIXTURES, reportPath.split('/')[0]!);
  const paths = readdirSync(project, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [folder + relative(project, path), readFileSync(path, 'utf8')]),
  );
}

export function measureRoot(root: string, named: string[] = [], buffers = new Map<string, string>()) {
  const { paths, skipped } = discover({ root, exclude: [], unsaved: [], maxFiles: 1000 });
  const files = { root, sources: paths, passedOver: skipped.map(({ file }) => file), buffers };
  return readReports({ files, named: named.map((path) => (path.startsWith('/') ? path : join(root, path))) });
}

export async function measure(files: Record<string, string | Uint8Array>, named: string[] = []) {
  return measureRoot(await tempFolder(files), named);
}

export function lcov(...paths: string[]): string {
  return paths.map((path) => `SF:${path}\nDA:1,1\nend_of_record\n`).join('');
}

/** As `covered/total`. */
export function totalsOf({ files }: Pick<Measurement, 'files'>) {
  const sum = (tallies: { covered: number; total: number }[]) =>
    `${tallies.reduce((all, { covered }) => all + covered, 0)}/${tallies.reduce((all, { total }) => all + total, 0)}`;
  return {
    lines: sum(
      files.flatMap(({ lines }) =>
        [...lines.values()].map((hits) => ({ covered: Math.sign(hits), total: 1 })),
      ),
    ),
    branches: sum(files.flatMap(({ branches }) => [...(branches?.values() ?? [])])),
    statements: sum(files.flatMap(({ statements }) => [...(statements?.values() ?? [])])),
  };
}
