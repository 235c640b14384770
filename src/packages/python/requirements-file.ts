import { refuseMergeConflict } from '../../base/file-fault';
import type { Registry } from '../private-registries';
import { locatorOf } from '../project-files';
import {
  type PythonRequest,
  parseRequirement,
  type Requirement,
  requestOf,
  soundsLikeDevelopment,
  sourceOfAddress,
} from './requirement';

export interface RequirementEntry extends PythonRequest {
  /** What pip-compile or uv wrote after "via": packages, `-r FILE` and the like. */
  via: string[];
}

export interface RequirementsFile {
  file: string;
  entries: RequirementEntry[];
  includes: { target: string; isConstraint: boolean; line: number }[];
  indexes: Registry[];
  /** Lines that give an address or a folder, and no name. */
  unnamedLines: number[];
  /** Causes, for lines that were passed over. */
  faults: string[];
}

/** A comment ends a line even after a backslash. */
const LOGICAL_LINE = /^(?:(?!#|.*[ \t]#).*\\\n)*.*/gm;
const OPTION = /^(--[a-z-]+|-[a-z])[\s=]*(.*)$/;
const ADDRESS = /^(?:[a-z+]+:[/\\]|file:|[./\\~$]|[\w.-]+[/\\])|^\S+\.(?:whl|zip|tar\.gz)$/i;

export function parseRequirementsFile(file: string, text: string): RequirementsFile {
  refuseMergeConflict(text);
  const locate = locatorOf(file, text);
  const kind = soundsLikeDevelopment(file.split('/').slice(-2).join('/').replace(OWN_FOLDER, ''))
    ? 'development'
    : 'production';
  const parsed: RequirementsFile = {
    file,
    entries: [],
    includes: [],
    indexes: [],
    unnamedLines: [],
    faults: [],
  };
  let comments: string[] = [];
  const commentsByEntry = new Map<RequirementEntry, string[]>();
  for (const { 0: raw, index } of text.matchAll(LOGICAL_LINE)) {
    const [, code = '', comment] = /^(.*?)(?:(?:^|\s)#(.*))?$/s.exec(raw.replaceAll('\\\n', '')) ?? [];
    const statement = code.trim();
    const { line } = locate(index, 0);
    // pip-compile indents the comments that belong to the entry above.
    comments = statement === '' && /^\s+#/.test(raw) ? comments : [];
    const wanted = statement === '' ? undefined : takeOption(parsed, statement, line);
    const requirement = wanted === undefined ? undefined : takeRequirement(parsed, wanted, line);
    if (requirement) {
      const place = locate(index + Math.max(0, raw.indexOf(requirement.name)), requirement.name.length);
      const entry = { ...requestOf(requirement, { ...place, kind }), via: [] };
      parsed.entries.push(entry);
      commentsByEntry.set(entry, comments);
    }
    if (comment !== undefined) {
      comments.push(comment.trim());
    }
  }
  for (const [entry, itsComments] of commentsByEntry) {
    entry.via = viaOf(itsComments);
  }
  if (/\\\s*$/.test(text) && !/^\s*#/.test(text.trimEnd().split('\n').at(-1) ?? '')) {
    parsed.faults.push('it is cut off: its last line is continued');
  }
  return parsed;
}

/** A folder such as `docs/` or `tests/` says as much as the name does. One such as `dev-portal/` does not. */
const OWN_FOLDER = /^(?!(?:docs?|tests?|ci)\/).*\//i;

/** Gives what is left to read as a requirement. */
function takeOption(parsed: RequirementsFile, statement: string, line: number): string | undefined {
  const [, option, rest = ''] = OPTION.exec(statement) ?? [];
  const value = rest.replace(/^(["'])(.*)\1$/, '$2');
  switch (option) {
    case undefined:
      return statement.replace(/\s--[a-z].*|\s*\\$/s, '');
    case '-e':
    case '--editable':
      return value;
    case '-r':
    case '--requirement':
    case '-c':
    case '--constraint':
      parsed.includes.push({ target: value, isConstraint: /^-+c/.test(option), line });
      return undefined;
    default: {
      const indexes = statement.matchAll(
        /(?:^|\s)(?:-[if]|--(?:extra-)?index-url|--find-links)[\s=]*["']?(\S+)/g,
      );
      const addresses = [...indexes].map(([, address = '']) => address.replace(/["']$/, ''));
      for (const address of statement.includes('--no-index') ? [...addresses, ''] : addresses) {
        parsed.indexes.push({ address, place: parsed.file });
      }
      return undefined;
    }
  }
}

function takeRequirement(parsed: RequirementsFile, wanted: string, line: number): Requirement | undefined {
  if (!ADDRESS.test(wanted)) {
    const requirement = parseRequirement(wanted);
    if (!requirement) {
      parsed.faults.push(`line ${line} is cut off, or not a valid requirement`);
    }
    return requirement;
  }
  const source = sourceOfAddress(wanted);
  const name = (/[#&]egg=([\w.-]+)/.exec(wanted) ?? /(?:^|[/\\])([\w.]+)-\d[^/\\]*\.whl\b/.exec(wanted))?.[1];
  if (name === undefined && !/^\.\/?(?:\[.*\])?$/.test(wanted)) {
    parsed.unnamedLines.push(line);
  }
  return name === undefined ? undefined : { name, range: '', source };
}

function viaOf(comments: string[]): string[] {
  const start = comments.findIndex((comment) => /^via(?:\s|$)/.test(comment));
  const [first = '', ...rest] = start < 0 ? [] : comments.slice(start);
  return (first === 'via' ? rest : first.slice('via'.length).split(','))
    .map((each) => each.trim())
    .filter((each) => each !== '');
}
