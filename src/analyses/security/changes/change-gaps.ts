// What was not read matters to a review only where the change is, so that old trouble fails no change.
import { plural } from '../../../base/format';
import type { Problem, Scope } from '../../../report/report';
import type { SkippedFile } from '../../../report/skip';
import type { BaseCommit } from '../../../workspace/changes/base-commit';
import { withFolders } from '../../../workspace/changes/skip-rules';
import type { Masker } from '../../../workspace/snapshot-types';
import { coversFile } from '../../scope';
import type { RuleResults } from '../rule-findings';
import type { HiddenFiles } from './hidden-files';

/** These say something of the file. The other gaps are those of this run's work. */
const OF_THE_FILE: readonly SkippedFile['reason'][] = ['missing', 'unreadable', 'malformed', 'deadline'];

export interface GapQuery {
  commit: BaseCommit;
  hidden: HiddenFiles;
  masker: Masker;
  scope: Scope;
  before: RuleResults;
  after: RuleResults;
  /** The changed files that were read. */
  changed: ReadonlySet<string>;
}

export interface ChangeGaps {
  /** Those that no snapshot lists. */
  own: SkippedFile[];
  errors: Problem[];
  isConcern(gap: SkippedFile): boolean;
}

export function gapsOfChange({
  commit,
  hidden,
  masker,
  scope,
  before,
  after,
  changed,
}: GapQuery): ChangeGaps {
  const { touched, unopened } = commit.listing;
  const own: SkippedFile[] = [
    ...hidden.gaps,
    ...unopened.map(
      (file): SkippedFile => ({
        file,
        reason: 'missing',
        detail: 'A submodule’s new commit, or its earlier one',
      }),
    ),
  ].filter(({ file }) => coversFile(scope, file));
  const unread = [...touched].filter((file) => !masker.has(file) && commit.differs(file));
  const wasUnfinished = new Set(before.unfinished.map(({ file }) => file));
  const concerned = new Set([
    ...[...changed, ...unread, ...own.map(({ file }) => file)].flatMap(withFolders),
    ...after.unfinished.map(({ file }) => file).filter((file) => !wasUnfinished.has(file)),
  ]);
  // No agent is shown such a file, or told its name.
  const withheld = [...hidden.texts.keys()].filter((file) => touched.has(file) && !masker.has(file));
  const error = {
    code: 'hidden-by-change',
    message: `The change keeps ${plural(withheld.length, 'changed file')} from this scan.`,
    remedy: 'Review it on the command line or in the editor.',
  };
  return {
    own,
    errors: withheld.length > 0 ? [error] : [],
    isConcern: ({ file, reason }) => !OF_THE_FILE.includes(reason) || concerned.has(file),
  };
}
