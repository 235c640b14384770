import type { Finding, Location } from '../../report/finding';
import { joinMasked, type MaskedText, masked } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext, Planned, Round } from '../analysis';
import { type Piece, piecesOf, quotePath } from '../prompts/source';
import { tokensOf } from '../prompts/split';
import { systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';

const TASK_TOKENS = 20_000;
/** Tried in turn, until the lines around the finding fit. */
const LINES_AROUND_FINDING = [400, 100, 20, 3];
const LINES_AROUND_STEP = 12;
/** Where an import would be added. */
const OPENING_LINES = 40;

const SYSTEM = systemPrompt(
  'You fix one flaw for the developers who own this code. Make the smallest change that removes its cause, ' +
    'keeps the intended behaviour and follows the style of the file. Use only libraries that the project has.',
  `{ "summary": "Markdown: what the edit does and why that is safe, and anything left to do by hand",
  "findings": [],
  "details": { "edits": [{ "file": "path", "snippet": "the code to replace, verbatim", "replacement": "the code that takes its place" }] } }
All edits are in one file, and do not overlap. Each "snippet" is whole lines with their indentation, and enough of them to occur only once in the file. Indent "replacement" as it will be in the file. To add a line, such as an import, quote a neighbouring line and repeat it in the replacement.
Never write asterisks for a secret in a new place. Either leave a masked value where it is, or replace it whole, for instance by reading an environment variable.
If no edit to one file can fix the flaw, or it is no flaw, give no edits and say why.`,
);

export function planFix(context: AnalysisContext, round: Round, finding: Finding): Planned {
  const builder = new TaskBuilder(context, round, SYSTEM);
  const facts = describeFinding(finding, round.masker);
  const source = sourceFor(finding, round.masker, builder.room(TASK_TOKENS) - estimateTokens(facts));
  if (source.length === 0) {
    return builder.leaveOut([finding.file]);
  }
  const instruction = masked`Propose an edit that fixes the finding described in the facts.`;
  return {
    tasks: builder.build([{ label: 'Fix', tier: 'review', instruction, facts, source }]),
    leftOut: [],
  };
}

/** The host hands the finding in, so its prose is masked again. */
function describeFinding(finding: Finding, masker: Masker): MaskedText {
  const placeOf = ({ file, line }: Location): MaskedText => masked`${quotePath(file)} line ${line}`;
  const quoted = (text: string): MaskedText => quotePath(masker.text(text).replaceAll('</', '< /'));
  const steps = (finding.trace ?? [])
    .filter(({ file }) => masker.file(file) !== undefined)
    .map((step) => masked`- ${placeOf(step)}: ${quoted(step.message)}`);
  return joinMasked(
    [
      masked`Finding: ${quoted(finding.title)} at ${placeOf(finding)}, column ${finding.column}`,
      ...(finding.cwe === undefined ? [] : [masked`Weakness: CWE-${finding.cwe}`]),
      masked`Description: ${quoted(finding.description)}`,
      masked`Usual remedy: ${quoted(finding.remediation)}`,
      ...(steps.length > 0 ? [masked`The way of the data:`, ...steps] : []),
    ],
    '\n',
  );
}

/** Empty if not even the finding's own lines fit. */
function sourceFor(finding: Finding, masker: Masker, room: number): Piece[] {
  const linesAt = (path: string, firstLine: number, lastLine: number): Piece[] =>
    piecesOf(path, masker.file(path) ?? masked``, Number.POSITIVE_INFINITY, { firstLine, lastLine });
  const source = LINES_AROUND_FINDING.map((around) =>
    linesAt(finding.file, finding.line - around, finding.endLine + around),
  ).find((pieces) => tokensOf(pieces) <= room * 0.7);
  if (!source) {
    return [];
  }
  const isShown = (file: string, line: number): boolean =>
    source.some((piece) => piece.path === file && piece.firstLine <= line && line <= piece.lastLine);
  const wanted = [
    { file: finding.file, line: 1, around: OPENING_LINES },
    ...(finding.trace ?? []).map(({ file, line }) => ({ file, line, around: LINES_AROUND_STEP })),
  ];
  for (const { file, line, around } of wanted) {
    const pieces = isShown(file, line) ? [] : linesAt(file, line - around, line + around);
    if (tokensOf([...source, ...pieces]) <= room) {
      source.push(...pieces);
    }
  }
  return source;
}
