// Puts accepted proposals into a team's rule files, by adding lines and touching none.
import { isDeepStrictEqual } from 'node:util';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { groupBy } from '../../base/collections';
import { collapseSpaces, shorten } from '../../base/text';
import type { ProjectFile } from '../../config/project-files';
import type { RuleFileChange } from '../../report/details/teach';
import { hashText, withUnixLineEnds } from '../../workspace/text';
import { parseRuleFile } from '../rules/rule-yaml';
import { RULES_FOLDER } from '../rules/team-files';
import { type Accepted, entriesOf, type RuleEntry } from './proposal';
import { withInsertions } from './write-rules';

const MAX_COMMENT = 240;
/** Well below the size at which a rule file is no longer read. */
const MAX_LENGTH = 100_000;

type Insertions = RuleFileChange['insertions'];
type Commented = RuleEntry & { comment: string };

export interface PlannedChange extends RuleFileChange {
  /** The whole file afterwards. Not masked. */
  text: string;
}

export interface RuleFolder {
  files: readonly ProjectFile[];
  /** The paths of those that have a fault, which would take the new rules with it. */
  faulty: ReadonlySet<string>;
  mask: (text: string) => string;
}

/** One for each language. */
export function planChanges(rules: readonly Accepted[], folder: RuleFolder): PlannedChange[] {
  return [...groupBy(rules, ({ candidate }) => candidate.language)].map(([language, some]) => {
    const entries = some.flatMap((rule) =>
      entriesOf(rule).map((entry) => ({ ...entry, comment: commentOn(rule) })),
    );
    for (let number = 1; ; number++) {
      const file = `${RULES_FOLDER}/taught-${language}${number > 1 ? `-${number}` : ''}.yml`;
      const change = changeOf(file, language, entries, folder);
      if (change) {
        return change;
      }
    }
  });
}

/** Undefined if the file is there, and adding lines to it would not give these rules. */
function changeOf(
  file: string,
  language: string,
  entries: readonly Commented[],
  { files, faulty, mask }: RuleFolder,
): PlannedChange | undefined {
  const existing = files.find(({ path }) => path === file);
  if (existing && !('text' in existing && existing.text.length < MAX_LENGTH && !faulty.has(file))) {
    return undefined;
  }
  const before = withUnixLineEnds(existing?.text ?? '');
  const opening = [
    '# Proposed by a model, and checked against the code by Pollux. Edit it like any rule file.',
  ];
  const insertions = [
    ...(existing ? [] : [{ after: 0, lines: [...opening, `language: ${language}`] }]),
    ...insertionsFor(before, entries),
  ];
  const text = withInsertions(before, insertions);
  if (existing && !holdsBoth(before, text, language, entries)) {
    return undefined;
  }
  const shown = mask(before);
  const diff = createTwoFilesPatch(
    existing ? `a/${file}` : '/dev/null',
    `b/${file}`,
    shown,
    withInsertions(shown, insertions),
    undefined,
    undefined,
    { context: 3, headerOptions: FILE_HEADERS_ONLY },
  );
  return { file, hash: existing ? hashText(before) : null, insertions, diff: diff.trimEnd(), text };
}

/** Each goes after the last item of its section, as far indented as the first. */
function insertionsFor(text: string, entries: readonly Commented[]): Insertions {
  const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
  const insertions = [...groupBy(entries, ({ section }) => section)].map(([section, some]) => {
    const start = lines.findIndex((line) => line.replace(/\s*(?:#.*)?$/, '') === `${section}:`);
    if (start === -1) {
      return { after: lines.length, isNew: true, lines: ['', `${section}:`, ...linesOf(some, '  ')] };
    }
    const rest = lines.slice(start + 1);
    const next = rest.findIndex((line) => /^[^\s#-]/.test(line));
    const body = next === -1 ? rest : rest.slice(0, next);
    const [indent = '  '] = body.flatMap((line) => /^ *(?=-)/.exec(line) ?? []);
    const last = body.findLastIndex((line) => /^(?:-|\s+\S)/.test(line));
    return { after: start + last + 2, isNew: false, lines: linesOf(some, indent) };
  });
  return insertions
    .sort((a, b) => a.after - b.after || Number(a.isNew) - Number(b.isNew))
    .map(({ after, lines: added }) => ({ after, lines: added }));
}

function linesOf(entries: readonly Commented[], indent: string): string[] {
  return entries.flatMap(({ comment, fields }) => [
    `${indent}# ${comment}`,
    ...Object.entries(fields).map(
      ([key, value], index) => `${indent}${index === 0 ? '-' : ' '} ${key}: ${inFlowStyle(value)}`,
    ),
  ]);
}

/** JSON's strings are YAML's too. */
function inFlowStyle(value: unknown): string {
  if (Array.isArray(value)) {
    return `[${value.map(inFlowStyle).join(', ')}]`;
  }
  if (typeof value === 'object' && value !== null) {
    const fields = Object.entries(value).map(([key, item]) => `${key}: ${inFlowStyle(item)}`);
    return `{ ${fields.join(', ')} }`;
  }
  return JSON.stringify(value);
}

/** One line without control characters, which starts with our own words, so no tool takes it for a directive. */
function commentOn({ place, reason }: Accepted): string {
  const text = `Used in ${place.file}.${reason && ` The model says: ${reason}`}`;
  return shorten(collapseSpaces(text.replace(/[\p{C}\uFFFD]/gu, ' ')), MAX_COMMENT);
}

/** YAML has many layouts, so the result is read back: it must be all that was there, and the new entries. */
function holdsBoth(before: string, after: string, language: string, entries: readonly RuleEntry[]): boolean {
  const [old, now] = [before, after].map((text) => parseRuleFile('', text));
  if (!(old && now && 'data' in old && 'data' in now)) {
    return false;
  }
  const expected = { ...old.data };
  for (const { section, fields } of entries) {
    expected[section] = [...[expected[section] ?? []].flat(), fields];
  }
  return old.data.language === language && isDeepStrictEqual(now.data, expected);
}
