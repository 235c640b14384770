import type { Finding } from '../../../report/finding';
import type { EndpointFacts } from '../../../security/endpoints/facts';
import { isSecret } from '../../../security/secret-findings';
import type { ChangedFile, Changes } from '../../../workspace/changes/changed-files';
import type { AnalysisContext } from '../../analysis';
import { coversFile } from '../../scope';
import type { RuleResults } from '../rule-findings';
import { type EndpointPairing, pairEndpoints } from './compare-endpoints';
import type { Hunk } from './line-diff';
import { pairFindings } from './pair-findings';

export interface DiffedFile extends ChangedFile {
  hunks: Hunk[];
}

export interface Comparison {
  /** Today's findings that the changes touch, each with its `change`. */
  findings: Finding[];
  resolved: Finding[];
  unknown: Finding[];
  /** Those in the scope. One whose file was not read again is not called gone. */
  endpoints: EndpointPairing;
}

export interface Sides {
  before: RuleResults;
  after: RuleResults;
  files: readonly DiffedFile[];
  unread: Changes['unread'];
  /** The files in which flows were sought today. */
  isWanted: (path: string) => boolean;
}

export async function compareSides(context: AnalysisContext, sides: Sides): Promise<Comparison> {
  const { before, after, files } = sides;
  const { added, kept, worse, gone } = pairFindings(before.findings, after.findings, files);
  const changed = new Set(files.map(({ file }) => file));
  const today = new Map(files.map(({ oldFile, file }) => [oldFile, file]));
  const filesToday = (finding: Finding): string[] => filesOf(finding).map((file) => today.get(file) ?? file);

  const unread = new Set(sides.unread.map(({ file }) => file));
  const unfollowed = await notFollowed(context, sides);
  const wasLookedFor = (finding: Finding): boolean =>
    filesToday(finding).every((file) => !unread.has(file) && (isSecret(finding) || !unfollowed.has(file)));
  const inScope = gone.filter((finding) =>
    filesToday(finding).some((file) => coversFile(context.scope, file)),
  );

  const endpoints = pairEndpoints(before.endpoints, after.endpoints, files);
  const isCovered = ({ at, handler }: EndpointFacts): boolean =>
    [at, handler?.at ?? at].some(({ file }) => coversFile(context.scope, file));
  const wasRead = ({ at }: EndpointFacts): boolean =>
    !unread.has(at.file) && !unfollowed.has(today.get(at.file) ?? at.file);

  return {
    endpoints: {
      added: endpoints.added.filter(isCovered),
      kept: endpoints.kept.filter((pair) => isCovered(pair.after)),
      gone: endpoints.gone.filter((endpoint) => isCovered(endpoint) && wasRead(endpoint)),
    },
    findings: [
      // To take away the check that kept a finding in doubt, or to open a way to it, brings the flaw in.
      ...[...added, ...worse].map((finding): Finding => ({ ...finding, change: 'new' })),
      ...kept
        .filter((finding) => !worse.includes(finding) && filesOf(finding).some((file) => changed.has(file)))
        .map((finding): Finding => ({ ...finding, change: 'persisting' })),
    ],
    resolved: inScope.filter(wasLookedFor),
    unknown: inScope.filter((finding) => !wasLookedFor(finding)),
  };
}

/** The files that a finding's way passes through. */
export function filesOf(finding: Finding): string[] {
  return [finding, ...(finding.trace ?? [])].map(({ file }) => file);
}

/** Files in which a flow may have gone unseen: cut short, no longer parsing, or moved among the tests. */
async function notFollowed(
  { code }: AnalysisContext,
  { files, after: { unfinished }, isWanted }: Sides,
): Promise<Set<string>> {
  const indexed = await code.index.facts(['imports'], { paths: files.map(({ file }) => file) });
  const doubtful = files.filter(
    ({ file, oldFile }) => indexed.files.get(file)?.hasErrors || (isWanted(oldFile) && !isWanted(file)),
  );
  return new Set([...unfinished, ...doubtful].map(({ file }) => file));
}
