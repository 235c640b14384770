import { FileFault, refuseMergeConflict } from '../../base/file-fault';
import { directivesOf } from '../../platform/go-mod';
import type { Location } from '../../report/finding';
import { locatorOf } from '../project-files';

export interface Replacement {
  from: string;
  /** Without it, every version is replaced. */
  fromVersion: string | undefined;
  to: string;
  /** Without it, `to` is a folder. */
  toVersion: string | undefined;
}

/** A go.mod or a go.work, which share their syntax. */
export interface GoFile {
  file: string;
  module?: string;
  go?: string;
  /** The `toolchain` line, or else the `go` line, without `go` before the number. */
  toolchain?: { version: string; location: Location };
  requires: { path: string; version: string; indirect: boolean; location: Location }[];
  replaces: Replacement[];
  /** As `path@version`. */
  excludes: string[];
  tools: string[];
  uses: string[];
}

const VERSION = /^v\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/;

export function parseGoFile(file: string, text: string): GoFile {
  refuseMergeConflict(text);
  const locate = locatorOf(file, text);
  const parsed: GoFile = { file, requires: [], replaces: [], excludes: [], tools: [], uses: [] };
  const { directives, isCutOff } = directivesOf(text);
  for (const { verb, words, offset, comment } of directives) {
    const [first = ''] = words;
    const location = locate(offset, first.length);
    const indirect = /^\/\/\s*indirect\s*(?:;|$)/.test(comment ?? '');
    if (first === '' || !takeDirective(parsed, verb, words, { location, indirect })) {
      throw new FileFault(`line ${location.line} is cut off, or not a valid directive`);
    }
  }
  if (isCutOff) {
    throw new FileFault('it is cut off: a block is never closed');
  }
  return parsed;
}

/** False if the words do not fit the verb. Verbs that say nothing of packages are passed over. */
function takeDirective(
  parsed: GoFile,
  verb: string,
  words: string[],
  line: { location: Location; indirect: boolean },
): boolean {
  const [path = '', version = ''] = words;
  if (verb === 'toolchain' ? /^go\d/.test(path) : verb === 'go' && !parsed.toolchain) {
    parsed.toolchain = { version: path.replace(/^go/, ''), location: line.location };
  }
  if (verb === 'module' || verb === 'go') {
    parsed[verb] = path;
  } else if (verb === 'tool' || verb === 'use') {
    parsed[`${verb}s`].push(path);
  } else if (verb === 'exclude') {
    parsed.excludes.push(`${path}@${version}`);
  } else if (verb === 'require') {
    parsed.requires.push({ path, version, ...line });
    return words.length === 2;
  } else if (verb === 'replace') {
    const arrow = words.indexOf('=>');
    const [to = '', toVersion] = words.slice(arrow + 1);
    parsed.replaces.push({ from: path, fromVersion: arrow === 2 ? version : undefined, to, toVersion });
    return arrow > 0 && (toVersion !== undefined || /^(?:[./\\]|[a-z]:)/i.test(to));
  }
  return true;
}

/** A branch or a commit may stand in a version's place until the go command next runs. */
export function isGoVersion(version: string): boolean {
  return VERSION.test(version);
}
