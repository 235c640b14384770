import type { Indexed } from '../code/index/index-types';
import { LANGUAGES } from '../languages/registry';
import type { OverviewDetails } from '../report/details/overview';
import { compareText } from '../report/finding';
import type { Churn } from './churn';

const MIN_COMMITS_READ = 5;
const MIN_COMMITS = 2;
const MAX_HOTSPOTS = 15;

/** Complex files that keep changing. A file's complexity is the sum of its functions'. */
export function findHotspots(
  files: readonly string[],
  indexed: Indexed<'symbols'>,
  churn: Churn,
): OverviewDetails['hotspots'] {
  if (churn.commitsRead < MIN_COMMITS_READ) {
    return [];
  }
  return files
    .map((file) => ({ file, commits: churn.commits.get(file) ?? 0 }))
    .filter(({ file, commits }) => commits >= MIN_COMMITS && !LANGUAGES.pathIs(file, 'declarations'))
    .map(({ file, commits }) => {
      const symbols = indexed.files.get(file)?.symbols ?? [];
      return { file, complexity: symbols.reduce((sum, symbol) => sum + symbol.complexity, 0), commits };
    })
    .filter(({ complexity }) => complexity > 0)
    .sort((a, b) => b.complexity * b.commits - a.complexity * a.commits || compareText(a.file, b.file))
    .slice(0, MAX_HOTSPOTS);
}
