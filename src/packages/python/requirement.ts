import { satisfies, validRange } from '@renovatebot/pep440';
import type { PackageSource } from '../../report/details/dependencies';
import { isOpenRegistry, type Mirrors } from '../mirrors';
import type { PackageId, Wish } from '../package-list';

export interface Requirement {
  /** As written. */
  name: string;
  range: string;
  source: PackageSource;
}

/** A requirement in its place, with the package that it alone would give. */
export interface PythonRequest {
  wish: Wish;
  id: PackageId;
}

const NAME_AND_REST = /^([a-z\d](?:[\w.-]*[a-z\d])?)\s*(?:\[[^\]]*\])?\s*(.*)$/is;
const CLAUSE = /^(?:===?|[~!<>]=|[<>])[\w*][\w.*+!-]*$/;
const PUBLIC_INDEXES = [
  'pypi.org',
  'www.pypi.org',
  'test.pypi.org',
  'pypi.python.org',
  'download.pytorch.org',
  'piwheels.org',
  'www.piwheels.org',
  'pypi.nvidia.com',
  'pypi.ngc.nvidia.com',
  'pypi.tuna.tsinghua.edu.cn',
  'pypi.mirrors.ustc.edu.cn',
];
const DEVELOPMENT_WORD =
  /(?:^|[^a-z])(?:dev|develop|development|tests?|testing|lint|linting|docs?|typing|mypy|ci)(?:[^a-z]|$)/i;

/** PEP 503. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

/** PEP 508. Markers are dropped, and so is an address, which may hold a password. */
export function parseRequirement(text: string): Requirement | undefined {
  const [, name, rest = ''] = NAME_AND_REST.exec(text.trim()) ?? [];
  if (name === undefined) {
    return undefined;
  }
  if (rest.startsWith('@')) {
    return { name, range: '', source: sourceOfAddress(rest.slice(1).trim()) };
  }
  const range = rest.replace(/;.*/s, '').replace(/[\s()]/g, '');
  const isValid = range.split(',').every((clause) => clause === '' || CLAUSE.test(clause));
  return isValid ? { name, range, source: 'registry' } : undefined;
}

export function sourceOfAddress(address: string): PackageSource {
  if (/^(?:git|hg|svn|bzr)[+:]/i.test(address)) {
    return 'git';
  }
  return /^(?:https?|ftp):/i.test(address) ? 'url' : 'path';
}

export function requestOf(
  { name, range, source }: Requirement,
  place: Omit<Wish, 'name' | 'range'>,
): PythonRequest {
  // A bare version is Poetry's way to pin.
  const version = /^(?:===?)?\s*v?(\d[\w.+!-]*)$/.exec(range)?.[1] ?? null;
  return { wish: { ...place, name, range }, id: { name: normalName(name), version, source } };
}

/** False only if it is certain. Poetry's own operators are not judged. */
export function mayFit(version: string | null, range: string): boolean {
  return version === null || !validRange(range) || satisfies(version, range, { prereleases: true });
}

export function isPublicIndex(address: string, mirrors: Mirrors): boolean {
  return isOpenRegistry(address, PUBLIC_INDEXES, mirrors);
}

export function soundsLikeDevelopment(name: string): boolean {
  return DEVELOPMENT_WORD.test(name);
}
