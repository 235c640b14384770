import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../base/errors';
import { FileFault } from '../../base/file-fault';
import type { PackageNode, PackageProject } from '../inventory-types';
import { foldersUpFrom } from '../manifest-folders';
import { folderOf, type ProjectFiles } from '../project-files';
import { mayFit, normalName, parseRequirement } from './requirement';

const USUAL_NAME = /(?:^|\/)\.?venv\/$/;

/** Adds what the nearest virtual environment says about the project's packages. Nothing in it is run. */
export function addInstalledFacts(files: ProjectFiles, folder: string, project: PackageProject): void {
  const environment = findEnvironment(files, folder);
  if (environment === undefined) {
    return;
  }
  const installed = distributionsIn(files, environment);
  for (const node of project.nodes) {
    const distribution = installed.get(node.name);
    if (!distribution) {
      continue;
    }
    const record = files.read(`${distribution.folder}RECORD`, parseRecord);
    if (record && record.importNames.length > 0) {
      node.importNames = record.importNames;
    }
    // Module names hardly change between versions, but the rest may.
    if (node.version === null || mayFit(distribution.version, `==${node.version}`)) {
      const headers = files.read(`${distribution.folder}METADATA`, parseHeaders) ?? (() => []);
      node.installedBytes = record?.bytes;
      node.license = licenseOf(headers);
      if (!project.hasGraph) {
        node.dependencies = edgesOf(headers, project.nodes);
      }
    }
  }
}

function findEnvironment(files: ProjectFiles, folder: string): string | undefined {
  const folders = files.local.passedOver
    .filter((path) => path.endsWith('/'))
    .sort((a, b) => Number(USUAL_NAME.test(b)) - Number(USUAL_NAME.test(a)));
  return foldersUpFrom(folder)
    .flatMap((parent) => folders.filter((path) => folderOf(path.slice(0, -1)) === parent))
    .find((path) => namesIn(files, path).includes('pyvenv.cfg'));
}

function distributionsIn(
  files: ProjectFiles,
  environment: string,
): Map<string, { folder: string; version: string }> {
  const pythons = namesIn(files, `${environment}lib/`).filter((name) => /^(?:python|pypy)\d/.test(name));
  const found = new Map<string, { folder: string; version: string }>();
  for (const library of ['Lib', ...pythons.map((python) => `lib/${python}`)]) {
    const site = `${environment}${library}/site-packages/`;
    for (const entry of namesIn(files, site)) {
      const [, name, version] = /^(.+)-([^-]+)\.dist-info$/.exec(entry) ?? [];
      if (name && version) {
        found.set(normalName(name), { folder: `${site}${entry}/`, version });
      }
    }
  }
  return found;
}

function namesIn(files: ProjectFiles, folder: string): string[] {
  const names = files.attempt(folder, () => {
    try {
      return readdirSync(join(files.local.root, folder));
    } catch (error) {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
        return [];
      }
      throw new FileFault(`it cannot be listed (${codeOf(error) ?? messageOf(error)})`);
    }
  });
  return names ?? [];
}

/** Each row is a path, a hash and a size. Compiled files have no size. */
function parseRecord(text: string): { bytes: number; importNames: string[] } {
  let bytes = 0;
  const names = new Set<string>();
  for (const row of text.split('\n')) {
    bytes += Number(/,(\d{1,12})$/.exec(row)?.[1] ?? 0);
    const name = /^"?([A-Za-z_]\w*)(?:\/.*|\.[\w-]+)?\.(?:py|so|pyd)"?,/.exec(row)?.[1];
    if (name) {
      names.add(name);
    }
  }
  return { bytes, importNames: [...names].sort() };
}

type Headers = (name: string) => string[];

function parseHeaders(text: string): Headers {
  const [head = ''] = text.split('\n\n', 1);
  const fields = head.split(/\n(?![ \t])/);
  return (name) =>
    fields
      .filter((field) => field.slice(0, name.length + 1).toLowerCase() === `${name}:`)
      .map((field) => field.slice(name.length + 1).trim());
}

/** The old `License` field may hold a licence's whole text. Several classifiers do not say "and" or "or". */
function licenseOf(headers: Headers): string | undefined {
  const named = headers('license').find((value) => /^.{1,80}$/.test(value) && value !== 'UNKNOWN');
  const classified = headers('classifier')
    .filter((value) => value.startsWith('License ::') && !value.endsWith('OSI Approved'))
    .map((value) => value.slice(value.lastIndexOf('::') + 2).trim());
  return headers('license-expression')[0] ?? named ?? (classified.join(', ') || undefined);
}

function edgesOf(headers: Headers, nodes: readonly PackageNode[]): PackageNode['dependencies'] {
  return headers('requires-dist')
    .filter((value) => !/\bextra\s*==/.test(value))
    .flatMap((value) => parseRequirement(value) ?? [])
    .map(({ name, range }) => ({ node: nodes.findIndex((each) => each.name === normalName(name)), range }))
    .filter(({ node }) => node >= 0);
}
