import { countLines } from '../base/text';
import { type Manifest, readManifests } from '../packages/manifests';
import { paced } from '../platform/paced';
import { languageOf } from '../workspace/languages';
import type { FileRoles } from '../workspace/roles/file-roles';
import type { Masker } from '../workspace/snapshot-types';
import type { FileSize } from './sizes';

/** The files in scope, sorted out once for all the facts about a project. Their text is only had masked. */
export interface ProjectFiles {
  /** The folder in scope: empty, or ending in `/`. */
  base: string;
  sizes: FileSize[];
  code: FileSize[];
  /** Without tests, documentation and examples. */
  own: string[];
  ownCode: string[];
  manifests: Manifest[];
  masker: Masker;
  roles: FileRoles;
  signal: AbortSignal;
}

export async function readProjectFiles(
  paths: readonly string[],
  base: string,
  { masker, roles }: Pick<ProjectFiles, 'masker' | 'roles'>,
  signal: AbortSignal,
): Promise<ProjectFiles> {
  const project: ProjectFiles = {
    base,
    sizes: [],
    code: [],
    own: [],
    ownCode: [],
    manifests: [],
    masker,
    roles,
    signal,
  };
  for (const path of paths) {
    signal.throwIfAborted();
    await paced(() => addFile(project, path));
  }
  project.manifests = await readManifests(project.own, (path) => masker.file(path));
  return project;
}

function addFile(project: ProjectFiles, path: string): void {
  const text = project.masker.file(path) ?? '';
  const { name, kind } = languageOf(path);
  const size = { path, lines: countLines(text), language: name };
  project.sizes.push(size);
  if (kind === 'code') {
    project.code.push(size);
  }
  // Who asks about an example means it as the project.
  if (!['own', project.roles.of(project.base)].includes(project.roles.of(path))) {
    return;
  }
  project.own.push(path);
  if (kind === 'code') {
    project.ownCode.push(path);
  }
}
