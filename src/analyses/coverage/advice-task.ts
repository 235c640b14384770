import { posix } from 'node:path';
import { paced } from '../../platform/paced';
import type { CoverageDetails, Gap } from '../../report/details/coverage';
import { masked } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';
import { type AnalysisContext, NOTHING_PLANNED, type Planned, type Round } from '../analysis';
import { openingsOf, type Piece, pieceAround } from '../prompts/source';
import { tokensOf } from '../prompts/split';
import { RECOMMENDATIONS_SHAPE, systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';
import type { Measured } from './measure';
import { countedSummary } from './summary';

/** The gaps that the model is told of. It calls the first `G1`. */
export const GAPS_ASKED = 10;
const TASK_TOKENS = 24_000;
const TOKENS_A_GAP = 1200;
const TOKENS_A_TEST = 1800;
const SAMPLE_TESTS = 6;
const LINES_AROUND_BRANCH = 15;
const FLAWS_LISTED = 5;

const SYSTEM = systemPrompt(
  'You review a project’s tests for the developer who will write the next ones. ' +
    'You cannot measure coverage, so never state or estimate a percentage.',
  `{ "summary": "Markdown: one paragraph on how far these tests can be trusted",
  "findings": [],
  ${RECOMMENDATIONS_SHAPE},
  "details": {
    "quality": [{ "aspect": "naming|assertions|mocks|isolation", "rating": "good|fair|poor", "remark": "one or two sentences that name a test as evidence" }],
    "cases": [{ "gap": "an id from the facts, such as G1", "name": "the test's title", "description": "Markdown: the set-up, the concrete input and the expected result" }] } }`,
);

export async function adviceTask(
  context: AnalysisContext,
  round: Round,
  measured: Measured,
): Promise<Planned> {
  const { masker } = round;
  const gaps = measured.details.gaps.slice(0, GAPS_ASKED);
  const samples = await paced(() => sampleTests(measured, gaps));
  if (gaps.length === 0 && samples.length === 0) {
    return NOTHING_PLANNED;
  }
  const builder = new TaskBuilder(context, round, SYSTEM);
  const facts = masker.text(describeFacts(measured.details, gaps));
  const room = builder.room(TASK_TOKENS) - estimateTokens(facts);
  const tests = openingsOf(samples, masker, Math.min(TOKENS_A_TEST, room / 4), room / 2);
  const source: Piece[] = [...tests];
  for (const gap of gaps) {
    const margin = gap.kind === 'branch' ? LINES_AROUND_BRANCH : 0;
    const span = { firstLine: gap.line, lastLine: gap.endLine, margin };
    const [piece] = pieceAround(
      gap.file,
      masker.file(gap.file) ?? masked``,
      Math.min(TOKENS_A_GAP, room / 4),
      span,
    );
    const isShown = source.some(
      ({ path, firstLine, lastLine }) =>
        path === gap.file && firstLine <= gap.line && lastLine >= gap.endLine,
    );
    if (piece && !isShown && tokensOf(source) + piece.tokens <= room) {
      source.push(piece);
    }
  }
  if (source.length === 0) {
    return builder.leaveOut([...new Set([...samples, ...gaps.map(({ file }) => file)])]);
  }
  const instruction = masked`Rate the sample tests on naming, assertions, mocks and isolation; with no tests, leave "quality" empty. Then propose one to three concrete cases for each gap in the facts, and for no other code, in the style of the project's own tests.`;
  return {
    tasks: builder.build([{ label: 'Tests', tier: 'review', instruction, facts, source }]),
    leftOut: [],
  };
}

/** Some tests of the code with gaps, since new cases go there, and then tests from all over the suite. */
function sampleTests({ testFiles, edges }: Measured, gaps: readonly Gap[]): string[] {
  const withGaps = new Set(gaps.map(({ file }) => file));
  const importers = new Set(edges.filter(({ to }) => withGaps.has(to)).map(({ from }) => from));
  const stems = [...withGaps].map((file) => posix.parse(file).name);
  const isNamesake = (test: string): boolean => stems.some((stem) => posix.basename(test).includes(stem));
  const near = [...testFiles.filter(isNamesake), ...testFiles.filter((test) => importers.has(test))];
  const step = Math.max(1, Math.floor(testFiles.length / (SAMPLE_TESTS / 2)));
  const spread = testFiles.filter((_, position) => position % step === 0);
  return [...new Set([...near.slice(0, SAMPLE_TESTS / 2), ...spread])].slice(0, SAMPLE_TESTS);
}

function describeFacts(details: CoverageDetails, gaps: readonly Gap[]): string {
  const { frameworks, kinds, skipped, withoutAssertion } = details.tests;
  const place = ({ file, line }: { file: string; line: number }): string =>
    `${JSON.stringify(file)} line ${line}`;
  const flawed = (label: string, tests: typeof skipped): string[] =>
    tests.slice(0, FLAWS_LISTED).map((test) => `${label}: ${place(test)}`);
  return [
    countedSummary(details),
    `Frameworks: ${frameworks.join(', ') || 'none recognised'}`,
    ...kinds.map(({ kind, files }) => `Files of ${kind} tests: ${files}`),
    ...flawed('Skipped', skipped),
    ...flawed('Asserts nothing', withoutAssertion),
    gaps.length > 0 ? 'Gaps, riskiest first:' : 'There are no gaps.',
    ...gaps.map((gap, position) => {
      const symbol = gap.symbol ? ` (${gap.symbol})` : '';
      return `G${position + 1}: ${gap.kind} at ${place(gap)} to ${gap.endLine}${symbol}. ${gap.reasons.join('. ')}.`;
    }),
  ].join('\n');
}
