// The build runs this module, and bundles its result in its place: see scripts/lib/bundles.mjs.
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { LANGUAGES } from '../../languages/registry';
import { compileRules, type RuleDocument } from './compile-rules';
import type { Rules } from './rule-types';
import { locateFaults, parseRuleFile, type RuleFault } from './rule-yaml';

/** The files of this folder hold for every language. */
const COMMON = 'common';
/** And those of this one for none. */
const INFRASTRUCTURE = 'infrastructure';

let rules: Rules | undefined;

export function builtInRules(): Rules {
  rules ??= readRules(join(import.meta.dirname, '../../../rules'));
  return rules;
}

function readRules(folder: string): Rules {
  const textOf = (path: string): string => readFileSync(join(folder, path), 'utf8');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.yml'))
    .map((path) => path.replaceAll(sep, '/'))
    .sort();
  const parsed = paths.map((path) => parseRuleFile(path, textOf(path)));
  refuse(parsed.filter((file) => 'message' in file));

  const languages = [...new Set(paths.flatMap((path) => folderOf(path) ?? []))].filter(
    (name) => name !== COMMON,
  );
  const { sets, faults, ...defined } = compileRules(
    parsed.filter((file) => 'data' in file).flatMap((file) => withLanguage(file, languages)),
    {
      languages,
      weaknesses: [],
      kinds: [],
      regExp: (source, flags) => new RegExp(source, flags),
    },
  );
  refuse(faults.flatMap((fault) => locateFaults([fault], textOf(fault.path))));
  return { ...defined, builtIn: sets, team: {} };
}

function folderOf(path: string): string | undefined {
  const folder = /^([^/]+)\//.exec(path)?.[1];
  return folder === INFRASTRUCTURE ? undefined : folder;
}

function withLanguage({ path, data }: RuleDocument, languages: readonly string[]): RuleDocument[] {
  const folder = folderOf(path);
  // The others have them through their family.
  const heads = languages.filter((name) => LANGUAGES.familyOf(name) === name);
  return (folder === COMMON ? heads : [folder]).map((language) => ({
    path,
    data: language ? { ...data, language } : data,
  }));
}

function refuse(faults: readonly RuleFault[]): void {
  if (faults.length > 0) {
    throw new Error(faults.map(({ file, line, message }) => `rules/${file}:${line}: ${message}`).join('\n'));
  }
}
