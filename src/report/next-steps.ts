// What a host can do about a problem: a button in the editor, and a flag or command in the terminal.
import { LOOKUP_REFUSALS } from './lookup-refusals';
import type { ViewMessage } from './messages';
import type { Problem, Report } from './report';

const MOST_FILES = 3;

export interface Step {
  label: string;
  message: ViewMessage;
  /** The flag or command that does the same, and what for. */
  terminal?: [flag: string, purpose: string];
}

function settingStep(label: string, setting: string, terminal?: Step['terminal']): Step {
  return { label, message: { type: 'openSetting', setting }, terminal };
}

function copyStep(label: string, text: string): Step {
  return { label, message: { type: 'copyText', text } };
}

export const STEPS = {
  continue: { label: 'Continue', message: { type: 'continue' } },
  manageTrust: { label: 'Manage Workspace Trust', message: { type: 'manageTrust' } },
  setApiKey: { label: 'Set API Key', message: { type: 'setApiKey' } },
  setServerKey: { label: 'Set API Key', message: { type: 'setServerKey' } },
  chooseModel: {
    label: 'Choose Model',
    message: { type: 'chooseModel' },
    terminal: ['--model', 'to try another model'],
  },
  checkSetup: {
    label: 'Check Setup',
    message: { type: 'checkSetup' },
    terminal: ['pollux doctor', 'to check the set-up'],
  },
  showLog: { label: 'Show Log', message: { type: 'showLog' }, terminal: ['--verbose', 'to see the log'] },
  lookUp: { label: 'Look Up Packages', message: { type: 'run', analysis: 'dependencies' } },
} satisfies Record<string, Step>;

const KEY_STEPS = new Map<string, Step>([
  ['gemini-cli', STEPS.setApiKey],
  ['gemini-api', STEPS.setApiKey],
  ['openai', STEPS.setServerKey],
]);
const NEEDS_KEY = ['not-signed-in', 'bad-key', 'account-ineligible'];

const NOT_SET_UP = [
  'no-model-ready',
  'model-required',
  'not-installed',
  'version-too-old',
  'bad-address',
  'not-signed-in',
  'bad-key',
  'account-ineligible',
  'permission-denied',
  'model-not-found',
  'network',
  'tool-lock-broken',
  'runtime-error',
];

/** Only a new run of the tests mends these. */
const NEEDS_TEST_RUN = ['no-coverage-report', 'stale-coverage', 'scope-not-measured', 'coverage-not-mapped'];

/** The model could be reached, and another may do better. */
const BEYOND_THE_MODEL = [
  'rate-limited',
  'quota-exhausted',
  'service-unavailable',
  'timeout',
  'blocked',
  'declined',
  'empty-answer',
  'truncated-answer',
  'repeated-answer',
  'invalid-answer',
  'unfounded-answer',
  'unanswered',
  'turn-limit',
  'text-loop',
  'tool-loop',
  'tools-refused',
  'prompt-too-large',
  'context-window',
];

/** In the order in which they are offered. */
const HELPS_WITH: [Step, string[]][] = [
  [STEPS.manageTrust, ['restricted-mode']],
  [
    settingStep('Raise Token Budget', 'tokenBudget', ['--token-budget', 'to allow more tokens']),
    ['budget', 'reading-cut'],
  ],
  [settingStep('Raise Time Limit', 'timeoutSeconds', ['--timeout', 'to allow more time']), ['timeout']],
  [settingStep('Raise Daily Limit', 'quota.perDay'), ['daily-limit']],
  [settingStep('Lower Request Rate', 'quota.perMinute'), ['rate-limited']],
  [
    settingStep('Set Fallback Model', 'fallbackModel', ['--fallback-model', 'to go on with another model']),
    ['quota-exhausted'],
  ],
  [STEPS.chooseModel, [...NOT_SET_UP, ...BEYOND_THE_MODEL]],
  [STEPS.checkSetup, NOT_SET_UP],
  [settingStep('Set Context Window', 'contextWindow'), ['context-window', 'prompt-too-large', 'small-model']],
  [settingStep('Turn Off Tools', 'openai.tools'), ['tools-refused']],
  [copyStep('Copy Git Command', 'git fetch --unshallow'), ['shallow-clone']],
  [copyStep('Copy Git Command', 'git submodule update --init --recursive'), ['not-checked-out']],
  [settingStep('Exclude Files', 'exclude'), ['unreadable', 'deadline', 'not-checked-out']],
  [settingStep('Name Public Packages', 'lookups.publicPackages'), ['packages-withheld']],
  [settingStep('Name Public Mirrors', 'lookups.publicMirrors'), ['packages-withheld']],
  [{ label: 'Edit Notes', message: { type: 'editNotes' } }, ['notes-unreadable']],
  [{ label: 'Import Again', message: { type: 'importSarif' } }, ['import-incomplete', 'import-unplaced']],
  [settingStep('Set Test Folders', 'coverage.testFolders'), ['empty-test-folder']],
  [settingStep('Open Settings', ''), ['setting-ignored']],
  [
    STEPS.showLog,
    ['runtime-error', 'tool-lock-broken', 'lookup-failed', 'store-unwritable', 'delegate-failed'],
  ],
];

/** A problem that names a file is mended there. `runtime` is the one that was asked. */
export function stepsFor(problems: readonly Problem[], runtime = 'none'): Step[] {
  const files = new Set(problems.flatMap(({ file }) => file ?? []));
  const codes = problems
    .filter(({ file }) => file === undefined)
    // An analysis that needs a model gives its reason for having none only in words.
    .map(({ code, message }) =>
      code === 'model-required' && message.includes('Restricted Mode') ? 'restricted-mode' : code,
    );
  const has = (helped: readonly string[]): boolean => codes.some((code) => helped.includes(code));
  const key = has(NEEDS_KEY) && KEY_STEPS.get(runtime);
  return [
    ...(key ? [key] : []),
    ...HELPS_WITH.filter(([, helped]) => has(helped)).map(([step]) => step),
    ...[...files].slice(0, MOST_FILES).map(openStep),
  ];
}

export function openStep(file: string): Step {
  return { label: `Open ${file.slice(file.lastIndexOf('/') + 1)}`, message: { type: 'openFile', file } };
}

/** A model that did its work is not put in doubt by its notices. */
export function stepsAfter(report: Report): Step[] {
  const { outcome, runtime, errors, notices } = report;
  if (outcome === 'cancelled') {
    return [];
  }
  const ofErrors = stepsFor(errors, runtime);
  return [...testSteps(report), ...stepsFor([...errors, ...notices], runtime)].filter(
    (step) => runtime === 'none' || step !== STEPS.chooseModel || ofErrors.includes(step),
  );
}

/** Pollux runs no tests, so it hands over the command. */
function testSteps(report: Report): Step[] {
  const isNeeded = [...report.errors, ...report.notices].some(({ code }) => NEEDS_TEST_RUN.includes(code));
  const commands = isNeeded && report.type === 'coverage' ? report.details.tests.commands : [];
  return commands
    .slice(0, MOST_FILES)
    .map(({ folder, command }) => copyStep(`Copy Test Command${folder && ` for ${folder}`}`, command));
}

/** `reason` says why packages were not looked up. */
export function stepsForLookups(reason: string): Step[] {
  const { off, restricted, offline, background, noConsent, declined } = LOOKUP_REFUSALS;
  const steps: [Step, { message: string }[]][] = [
    [settingStep('Turn On Look-ups', 'lookups.enabled'), [off]],
    [STEPS.manageTrust, [restricted]],
    [STEPS.lookUp, [offline, background, noConsent, declined]],
  ];
  return steps
    .filter(([, whys]) => whys.some(({ message }) => reason.includes(message)))
    .map(([step]) => step);
}

/** The flags and commands that help with a report's errors, unless their own words name them. */
export function terminalAdvice({ outcome, runtime, errors }: Report): string {
  const said = errors.map(({ remedy }) => remedy).join(' ');
  const advice = (outcome === 'cancelled' ? [] : stepsFor(errors, runtime)).flatMap(({ terminal }) =>
    terminal && !said.includes(terminal[0]) ? terminal.join(' ') : [],
  );
  return advice.length > 0 ? `Use ${advice.join(', or ')}.` : '';
}
