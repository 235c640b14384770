import { FileFault, refuseMergeConflict } from '../../base/file-fault';
import type { Location } from '../../report/finding';
import { refuseBlank } from '../npm/syntax';
import { locatorOf } from '../project-files';

export interface GemSource {
  kind: string;
  /** Old versions of Bundler list every server together, and do not say which gem is from which. */
  remotes: string[];
}

export interface LockedGem {
  name: string;
  version: string;
  source: GemSource;
  /** Names with their ranges, for all platforms together. */
  dependencies: Map<string, string>;
}

export interface GemfileLock {
  /** A gem that is built for several platforms stands once for each version. */
  gems: LockedGem[];
  /** What the Gemfile asked for. */
  requested: Map<string, Location & { range: string }>;
}

const SOURCE_SECTION = /^(?:GEM|GIT|PATH|PLUGIN SOURCE)$/;
const ENTRY = /^( {2}| {4}| {6})([^\s()!]+)(?: \(([^()]*)\))?!?$/;

export function parseGemfileLock(file: string, text: string): GemfileLock {
  refuseBlank(text);
  refuseMergeConflict(text);
  const locate = locatorOf(file, text);
  const gems = new Map<string, LockedGem>();
  const requested: GemfileLock['requested'] = new Map();
  const sections = new Set<string>();
  let source: GemSource = { kind: '', remotes: [] };
  let gem: LockedGem | undefined;
  for (const { 0: written, index } of text.matchAll(/^.+/gm)) {
    const line = written.trimEnd();
    const [, indent = '', name = '', detail = ''] = ENTRY.exec(line) ?? [];
    if (/^\S/.test(line)) {
      source = { kind: line, remotes: [] };
      sections.add(line);
    } else if (source.kind === 'DEPENDENCIES' && name) {
      requested.set(name, { ...locate(index + indent.length, name.length), range: detail });
    } else if (!SOURCE_SECTION.test(source.kind) || line === '') {
      gem = undefined;
    } else if (/^ {2}[\w-]+:/.test(line)) {
      source.remotes.push(...(/^ {2}remote: (.+)/.exec(line)?.slice(1) ?? []));
    } else if (indent.length === 4 && detail) {
      // A platform follows the first hyphen.
      const version = detail.replace(/-.*/, '');
      gem = gems.get(`${name} ${version}`) ?? { name, version, source, dependencies: new Map() };
      gems.set(`${name} ${version}`, gem);
    } else if (indent.length === 6 && gem) {
      gem.dependencies.set(name, detail);
    } else {
      throw new FileFault(`line ${locate(index, 0).line} is not as Bundler writes it`);
    }
  }
  if (!sections.has('DEPENDENCIES')) {
    throw new FileFault('it is cut off, or is no lockfile of Bundler: it has no DEPENDENCIES');
  }
  return { gems: [...gems.values()], requested };
}
