// What a path says of a file's standing in a project, beyond its role.

import { foldersAbove } from '../platform/paths';
import { languageOf } from '../workspace/languages';

/** They accompany a program in another language, so they do not say what a project is written in. */
const ACCOMPANYING = new Set([
  'HTML',
  'CSS',
  'Templates',
  'SQL',
  'GraphQL',
  'Protocol Buffers',
  'Terraform',
  'Shell',
  'Batch',
  'PowerShell',
]);
const ASIDE =
  /^(?:\.[^/]+|scripts?|tools?|tooling|hack|dev|contrib|bench(?:marks?)?|demos?|(?:sample|example|test)-\w+|playground|sandbox|website|misc|utils|docker|deploy(?:ments?)?|buildSrc|build-logic)\//i;
const INNER_ASIDE = /\/(?:scripts|testdata|__mocks__|\.[^/]+)\//;

export function isProgramCode(path: string): boolean {
  const { name, kind } = languageOf(path);
  return kind === 'code' && !ACCOMPANYING.has(name);
}

/** For what helps to develop or show a project, and is not the project. The path is relative to its top. */
export function isAside(path: string): boolean {
  return ASIDE.test(path) || INNER_ASIDE.test(path);
}

/** For a pattern that is relative to some folder above the path. */
export function endMatches(pattern: RegExp, path: string): boolean {
  return ['', ...foldersAbove(path)].some((folder) => pattern.test(path.slice(folder.length)));
}

/** Empty, or ending in `/`. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
