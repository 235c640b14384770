import type { ImportStatement, Spans } from '../../../code/index/file-facts';
import type { AffectedCode } from '../../../packages/lookups/lookup-types';
import type { Ecosystem } from '../../../report/details/dependencies';

/** A file, with its comments and strings blanked in `code`. */
export interface Source {
  lines: string[];
  code: string[];
  imports: readonly ImportStatement[];
}

export interface Mention {
  line: number;
  /** False where only a method's name matches, as the type of its receiver is not known. */
  isSure: boolean;
}

export function sourceOf(
  text: string,
  { comments, strings }: Spans,
  imports: readonly ImportStatement[],
): Source {
  const units = text.split('');
  for (const spans of [comments, strings]) {
    for (let index = 0; index < spans.length; index += 2) {
      const [start = 0, end = 0] = spans.slice(index, index + 2);
      for (let at = start; at < end; at++) {
        units[at] = units[at] === '\n' ? '\n' : ' ';
      }
    }
  }
  return { lines: text.split('\n'), code: units.join('').split('\n'), imports };
}

/** Where a file calls the function, or hands it on. */
export function findMentions(source: Source, affected: AffectedCode, ecosystem: Ecosystem): Mention[] {
  const last = affected.name.at(-1);
  if (last === undefined) {
    return [];
  }
  const owner = affected.name.at(-2);
  const isMethod = owner !== undefined && (ecosystem === 'Go' || /^[A-Z]/.test(owner));
  const ways = ecosystem === 'Go' ? goWaysTo(source, affected) : waysTo(source, affected, isMethod);
  const sure = ways.length > 0 ? new RegExp(String.raw`(?<![\w.])(?:${ways.join('|')})(?!\w)`) : undefined;
  const byName = new RegExp(String.raw`\.\s*${last}\s*\(`);
  const isImport = (line: number): boolean =>
    /^\s*(?:pub\s+)?(?:use|import|from)\b/.test(source.code[line - 1] ?? '') ||
    source.imports.some((each) => each.endLine > each.line && line > each.line && line <= each.endLine);
  return source.code.flatMap((text, index) => {
    const isSure = sure?.test(text) ?? false;
    return (isSure || (isMethod && byName.test(text))) && !isImport(index + 1)
      ? { line: index + 1, isSure }
      : [];
  });
}

/** Patterns. A package goes by its alias, or else by the last part of its path without a version. */
function goWaysTo({ lines, imports }: Source, { module, name }: AffectedCode): string[] {
  const words = module
    .replace(/[/.]v\d+$/, '')
    .replace(/.*\//, '')
    .split(/[.-]/);
  return imports
    .filter(({ specifier }) => specifier === module)
    .flatMap(({ line }) => {
      const before = lines[line - 1]?.split(module)[0] ?? '';
      const alias = /(\.|\w+)\s*["`]$/.exec(before.replace(/^\s*import\b/, ''))?.[1];
      const prefixes =
        alias === '.' ? [''] : (alias ? [alias] : [...words, words.join('')]).map((word) => `${word}\\.`);
      return prefixes.map((prefix) => prefix + name.join('\\.'));
    });
}

/** Patterns for the name in full, and from each of its parts that an import of the module brings into the file. */
function waysTo({ lines, imports }: Source, { module, name }: AffectedCode, isMethod: boolean): string[] {
  const parts = [module.replaceAll('.', '\\.'), ...name];
  const statements = imports
    .filter(({ specifier }) => specifier.split(/[.:/]/)[0] === module)
    .map(({ line, endLine }) => lines.slice(line - 1, endLine).join(' '))
    .join('\n');
  const isWildcard = /(?:::|import\s+)\*(?!\s*as\b)/.test(statements);
  const starts = parts.flatMap((part, index) => {
    const [found, alias] = new RegExp(String.raw`\b${part}\b(?:\s+as\s+(\w+))?`).exec(statements) ?? [];
    const isNamed =
      index === 0 || found !== undefined || (isWildcard && index === parts.length - (isMethod ? 2 : 1));
    return isNamed ? [{ word: alias ?? part, index }] : [];
  });
  // A module often exports what lies deeper in it, so the parts between may be left out.
  const kept = parts.length - (isMethod ? 2 : 1);
  return starts.map(({ word, index }) =>
    parts.reduce(
      (way, part, at) => (at <= index ? way : `${way}(?:(?:\\.|::)${part})${at < kept ? '?' : ''}`),
      word,
    ),
  );
}
