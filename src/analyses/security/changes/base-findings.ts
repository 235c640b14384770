import { posix } from 'node:path';
import { includesSorted } from '../../../base/collections';
import { plural } from '../../../base/format';
import { LANGUAGES } from '../../../languages/registry';
import { pacedEach } from '../../../platform/paced';
import type { Finding } from '../../../report/finding';
import type { Problem } from '../../../report/report';
import type { SkippedFile } from '../../../report/skip';
import type { ProjectRules } from '../../../security/rules/team-files';
import { isSecret } from '../../../security/secret-findings';
import type { Changes, UnreadFile } from '../../../workspace/changes/changed-files';
import { withFolders } from '../../../workspace/changes/skip-rules';
import type { AnalysisContext, CodeView } from '../../analysis';
import { coversFile } from '../../scope';
import { findByRules, type RuleResults, wantedFiles, withRuleSettings } from '../rule-findings';
import type { SecretsSeen } from './secrets-seen';

export interface Base {
  view: CodeView;
  rules: RuleResults;
}

export interface BaseQuery {
  seen: SecretsSeen;
  projectRules: ProjectRules;
  /** Today's texts of the files that the change hides. */
  localTexts: ReadonlyMap<string, string>;
}

/** Runs the rules on the project with its changed files put back as they were in the merge base. */
export async function analyseBase(
  context: AnalysisContext,
  changes: Changes,
  { seen, projectRules, localTexts }: BaseQuery,
): Promise<Base> {
  const { snapshot, settings, scope } = context;
  const listed = changes.unread.filter(({ file }) => includesSorted(snapshot.paths, file));
  const hidden = changes.unread.filter(
    ({ file }) => !includesSorted(snapshot.paths, file) && coversFile(scope, file),
  );
  const aliases = aliasesFor(hidden, wantedFiles(settings, scope, await context.code.roles()));
  const texts = new Map([
    ...changes.files.map(({ file }) => [file, ''] as const),
    ...changes.files.map(({ oldFile, oldText }) => [oldFile, oldText] as const),
    ...listed.map(({ file, oldText }) => [file, oldText] as const),
    ...[...aliases].map(([alias, { oldText }]) => [alias, oldText] as const),
  ]);
  const view = await context.withFiles(
    texts,
    new Map([...localTexts].map(([path, text]) => [path, texts.get(path) ?? text])),
  );

  const movedIn = changes.files.filter(
    ({ file, oldFile }) => coversFile(scope, file) && !coversFile(scope, oldFile),
  );
  const paths = [...scope.paths, ...movedIn.map(({ oldFile }) => oldFile), ...aliases.keys()];
  const rules = await findByRules(view, {
    settings,
    projectRules,
    scope: { paths: scope.paths.length > 0 ? paths : [] },
    progress: (label) => context.progress(`${label} in the base`),
  });

  // What counts as a secret depends on a file's real name.
  const secrets: Finding[] = [];
  await pacedEach(hidden, ({ file, oldText }) => {
    secrets.push(...seen.scan(file, oldText).map(({ finding }) => finding));
  });
  const realName = <Place extends { file: string }>(place: Place): Place => ({
    ...place,
    file: aliases.get(place.file)?.file ?? place.file,
  });
  const others = rules.findings
    .filter((finding) => !(aliases.has(finding.file) && isSecret(finding)))
    .map((finding) => ({
      ...realName(finding),
      trace: finding.trace?.map(realName),
      endpoints: finding.endpoints?.filter(({ file }) => !aliases.has(file)),
    }));
  // What a hidden file served is not told.
  const endpoints = rules.endpoints.filter(({ at }) => !aliases.has(at.file));
  const findings = [...others, ...withRuleSettings(secrets, settings)];
  return { view, rules: { ...rules, endpoints, findings } };
}

/** Nothing of an ignored file is quoted. The notice keeps an ignore rule from passing for a fix. */
export function withoutIgnored(
  all: readonly Finding[],
  skipped: readonly SkippedFile[],
): { findings: Finding[]; notices: Problem[] } {
  const ignored = new Set(skipped.filter(({ reason }) => reason === 'ignored').map(({ file }) => file));
  const findings = all.filter((finding) =>
    [finding, ...(finding.trace ?? [])].every(
      ({ file }) => !withFolders(file).some((part) => ignored.has(part)),
    ),
  );
  const notice: Problem = {
    code: 'base-now-ignored',
    message: `Not listed, and not known to be resolved: ${plural(all.length - findings.length, 'finding')} of the base in files that are now ignored.`,
    remedy: 'Check what the changes add to the ignore files.',
  };
  return { findings, notices: findings.length < all.length ? [notice] : [] };
}

/** A view obeys today's ignore rules, so code that they hide goes in under another name. */
function aliasesFor(
  files: readonly UnreadFile[],
  isWanted: (path: string) => boolean,
): Map<string, UnreadFile> {
  return new Map(
    files
      .filter(({ file }) => LANGUAGES.mayParse(file) && isWanted(file))
      .map((unread, index) => [`pollux-base-${index}${posix.extname(unread.file)}`, unread]),
  );
}
