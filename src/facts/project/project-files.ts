import { languageOf } from '../../workspace/languages';
import { paced } from '../../workspace/paced';
import type { Masker } from '../../workspace/snapshot-types';
import { isTestOrDocsPath } from '../file-roles';
import { type Manifest, readManifest } from './manifests';
import { countLines, type FileSize } from './sizes';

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
  signal: AbortSignal;
}

export async function readProjectFiles(
  paths: readonly string[],
  base: string,
  masker: Masker,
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
    signal,
  };
  for (const path of paths) {
    signal.throwIfAborted();
    await paced(() => addFile(project, path));
  }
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
  if (isTestOrDocsPath(path.slice(project.base.length))) {
    return;
  }
  project.own.push(path);
  if (kind === 'code') {
    project.ownCode.push(path);
  }
  const manifest = readManifest(path, text);
  if (manifest) {
    project.manifests.push(manifest);
  }
}
