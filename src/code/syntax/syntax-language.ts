import type { SyntaxLanguage } from '../index/file-facts';

/** For parsing and querying one file. */
export const PARSE_DEADLINE_MS = 10_000;

export type Grammar = 'javascript' | 'typescript' | 'tsx' | 'python' | 'java' | 'go';

/** A `component` is a Vue or Svelte file, whose script tags choose the grammar. */
const GRAMMARS = new Map<string, Grammar | 'component'>([
  ['.js', 'javascript'],
  ['.jsx', 'javascript'],
  ['.mjs', 'javascript'],
  ['.cjs', 'javascript'],
  ['.ts', 'typescript'],
  ['.mts', 'typescript'],
  ['.cts', 'typescript'],
  ['.tsx', 'tsx'],
  ['.vue', 'component'],
  ['.svelte', 'component'],
  ['.py', 'python'],
  ['.pyi', 'python'],
  ['.pyw', 'python'],
  ['.java', 'java'],
  ['.go', 'go'],
]);

export function grammarOf(path: string): Grammar | 'component' | undefined {
  return GRAMMARS.get(path.slice(path.lastIndexOf('.')).toLowerCase());
}

/** Undefined for a file that is not parsed. */
export function syntaxLanguageOf(path: string): SyntaxLanguage | undefined {
  const grammar = grammarOf(path);
  if (grammar === undefined || grammar === 'python' || grammar === 'java' || grammar === 'go') {
    return grammar;
  }
  return 'javascript';
}
