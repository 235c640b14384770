import type { RuntimeCheck } from '../../executor/models/check-setup';
import { describeTerms } from '../../report/plan-wording';
import { remediesFor } from './remedies';

export type SetupButton = 'Run Live Check' | 'Set API Key' | 'Choose Model' | 'Open Help' | 'Open Settings';

export interface SetupText {
  /** The runtime that the dialog is about: the chosen one, or else the first that is ready or was tried. */
  lead: RuntimeCheck | undefined;
  headline: string;
  detail: string;
}

/** One runtime in full, and a line for each of the others. */
export function describeSetup(checks: readonly RuntimeCheck[], runtimeSetting: string): SetupText {
  const lead =
    runtimeSetting === 'none'
      ? undefined
      : (checks.find(({ chosen }) => chosen) ??
        checks.find(({ readiness }) => !readiness.problem) ??
        checks.find(({ tried, isUnlisted }) => tried || isUnlisted));
  const others = checks
    .filter((check) => check !== lead)
    .map((check) => `• ${verdict(check)}. ${check.readiness.problem?.message ?? ''}`.trim());
  if (!lead) {
    const headline = runtimeSetting === 'none' ? 'Pollux is set to use no model' : 'No model is ready';
    return { lead, headline, detail: others.join('\n') };
  }
  const { problem, facts } = lead.readiness;
  const lines = facts.filter(({ value }) => value !== lead.destination);
  const paragraphs = [
    problem?.message,
    problem?.remedy,
    lead.listingProblem && `The models could not be listed. ${lead.listingProblem.message}`,
    [
      ...lines.map(({ label, value }) => `${label}: ${value}`),
      `Code would go to: ${lead.destination}`,
      ...describeTerms(lead.terms).map((line) => line.join(': ')),
    ].join('\n'),
    ['Other ways to a model:', ...others].join('\n'),
    !problem &&
      !lead.tried &&
      'A live check also tests the key, the account and the tools, with a small task and no code.',
  ];
  return { lead, headline: verdict(lead), detail: paragraphs.filter(Boolean).join('\n\n') };
}

/** What can be done next. `wasLive` is true after a live check. */
export function setupButtons(lead: RuntimeCheck | undefined, wasLive: boolean): SetupButton[] {
  const problem = lead?.readiness.problem;
  const remedy = lead && problem && remediesFor(lead.name, problem)[0];
  const buttons: (SetupButton | false | undefined)[] = [
    lead && (!problem || lead.isUnlisted) && !wasLive && 'Run Live Check',
    remedy === 'key' && 'Set API Key',
    'Choose Model',
    !!problem?.helpUrl && 'Open Help',
    remedy && remedy !== 'key' && 'Open Settings',
  ];
  return buttons.filter((button) => !!button);
}

function verdict({ title, readiness, tried }: RuntimeCheck): string {
  if (readiness.problem) {
    return `${title} is not ready`;
  }
  return `${title} is ready${tried ? ', and the model answered' : ''}`;
}
