import type { SyntaxLanguage } from '../code/index/file-facts';
import type { Ecosystem } from '../report/details/dependencies';

/** Where the packages of each parsed language come from. */
export const ECOSYSTEMS: Record<SyntaxLanguage, Ecosystem> = {
  javascript: 'npm',
  python: 'PyPI',
  go: 'Go',
  java: 'Maven',
};
