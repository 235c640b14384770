import { plural } from '../../base/format';
import { sentences } from '../../base/text';
import { isOnDepsDev } from '../../packages/lookups/deps-dev-client';
import type { KnownAdvisory, LookedUp, PackageVersion } from '../../packages/lookups/lookup-types';
import { gapBetween } from '../../packages/versions/versions';
import { pacedEach } from '../../platform/paced';
import type { LookupState } from '../../report/details/dependencies';
import type { Problem } from '../../report/report';
import type { SkippedFile } from '../../report/skip';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext } from '../analysis';
import type { Listed } from './package-list';
import { isGoLibrary } from './package-tree';
import type { ScopedInventory } from './projects';
import { HOW_TO_ALLOW } from './unchecked';

export interface Affected {
  listed: Listed;
  known: KnownAdvisory;
}

export interface LookupOutcome {
  state: LookupState;
  errors: Problem[];
}

const SWITCHED_OFF: LookupState = {
  state: 'not-checked',
  reason: 'The check is switched off.',
  answered: 0,
  leftOut: 0,
};

const CANCELLED: LookupState = { ...SWITCHED_OFF, reason: 'The look-up was cancelled.' };

export async function lookUpAdvisories(
  { settings, lookups, signal }: AnalysisContext,
  listed: readonly Listed[],
  { unfinished, unread, errors }: ScopedInventory,
): Promise<LookupOutcome & { affected: Affected[] }> {
  if (!settings.dependencies.checks.advisories) {
    return { state: SWITCHED_OFF, errors, affected: [] };
  }
  const asked = await ask(listed, signal, (some) => lookups.advisories(some.map(versionOf)));
  const state =
    listed.length === 0 && unread.length > 0
      ? { ...asked.state, reason: 'The packages are in files that Pollux cannot read.' }
      : withUnread(asked.state, unfinished);
  // Go's library is always public, and must not hide that every module was withheld.
  const isPackage = ({ row, uses }: Listed): boolean => row.source !== 'path' && !isGoLibrary(uses[0]);
  const hasPackages = listed.some(isPackage) || unread.length > 0;
  const checkedNothing =
    lookups.required && hasPackages && ![...asked.answers.keys()].some(isPackage) && !signal.aborted;
  const message = sentences(
    'Look-ups were asked for, but no package was checked for advisories.',
    state.reason ?? whyNone(listed.filter(isPackage)),
  );
  return {
    state,
    errors: [
      ...errors,
      ...(checkedNothing && asked.errors.length === 0
        ? [{ code: 'nothing-looked-up' as const, message }]
        : asked.errors),
    ],
    affected: [...asked.answers].flatMap(([each, all]) => all.map((known) => ({ listed: each, known }))),
  };
}

/** Fills in each row's latest version, deprecation and licence. */
export async function addRegistryFacts(
  { settings, lookups, signal }: AnalysisContext,
  listed: readonly Listed[],
  masker: Masker,
): Promise<LookupOutcome> {
  const { outdated, licenses } = settings.dependencies.checks;
  if (!outdated && !licenses) {
    return { state: SWITCHED_OFF, errors: [] };
  }
  // Go's library is no module, so deps.dev does not know it.
  const published = listed.filter(({ row, uses }) => isOnDepsDev(row.ecosystem) && !isGoLibrary(uses[0]));
  if (published.length === 0 && listed.some(({ row }) => !isOnDepsDev(row.ecosystem))) {
    return { state: { ...SWITCHED_OFF, reason: 'deps.dev does not cover Packagist.' }, errors: [] };
  }
  // Only a direct dependency can be moved to its latest version, and each costs a request.
  const withWish = (each: Listed): PackageVersion & { wantsLatest: boolean } => ({
    ...versionOf(each),
    wantsLatest: outdated && each.row.direct !== false,
  });
  const { answers, state, errors } = await ask(published, signal, (asked) =>
    lookups.registry(asked.map(withWish)),
  );
  await pacedEach(answers, ([{ row }, { latest, license, deprecated }]) => {
    row.license =
      license === undefined || (license === 'non-standard' && row.license)
        ? row.license
        : masker.text(license);
    row.deprecated = deprecated === undefined ? row.deprecated : masker.text(deprecated);
    if (latest !== undefined) {
      row.latest = masker.text(latest);
      row.gap = gapBetween(row.ecosystem, row.version ?? '', latest);
    }
  });
  return { state, errors };
}

/** The one place where names leave: only those of public packages whose version is known. */
async function ask<Answer>(
  listed: readonly Listed[],
  signal: AbortSignal,
  send: (asked: readonly Listed[]) => Promise<LookedUp<Answer>>,
): Promise<LookupOutcome & { answers: Map<Listed, Answer> }> {
  const asked = listed.filter(({ isPublic, row }) => isPublic && row.version !== null);
  const leftOut = listed.length - asked.length;
  if (asked.length === 0) {
    const state: LookupState = { state: 'not-checked', reason: whyNone(listed), answered: 0, leftOut };
    return { answers: new Map(), state, errors: [] };
  }
  // What the files told is still worth a report.
  const { answers, state, failure } = await send(asked).catch((error: unknown): LookedUp<Answer> => {
    if (!signal.aborted) {
      throw error;
    }
    return { answers: [], state: CANCELLED };
  });
  const isEmpty = state.state === 'checked' && state.answered === 0;
  return {
    answers: new Map(
      asked.flatMap((each, index) => {
        const answer = answers[index];
        return answer === undefined ? [] : [[each, answer] as const];
      }),
    ),
    state: {
      ...state,
      ...(isEmpty && { state: 'not-checked', reason: 'Every package is private or local.' }),
      leftOut: state.leftOut + leftOut,
    },
    errors: failure ? [failure] : [],
  };
}

function whyNone(listed: readonly Listed[]): string {
  if (listed.length === 0) {
    return 'No package was found.';
  }
  if (listed.some(({ isPublic }) => isPublic)) {
    return 'The manifests give no exact versions. Add a lockfile.';
  }
  const isWithheld = listed.some(({ uses }) => uses.some(({ node }) => node.mayComeFrom));
  return sentences('Every package is local or may be private.', isWithheld && HOW_TO_ALLOW);
}

function versionOf({ uses: [{ project, node }] }: Listed): PackageVersion {
  return { ecosystem: project.ecosystem, name: node.name, version: node.version ?? '' };
}

/** The packages of a file that could not be read were not asked about. */
function withUnread(state: LookupState, unread: readonly SkippedFile[]): LookupState {
  if (unread.length === 0) {
    return state;
  }
  // The errors name them. A model is told this reason, and one of them may be ignored.
  const files = plural(new Set(unread.map(({ file }) => file)).size, 'package file');
  const reason = [`${files} could not be read.`, state.reason].filter(Boolean).join(' ');
  return { ...state, state: state.state === 'checked' ? 'partly' : state.state, reason };
}
