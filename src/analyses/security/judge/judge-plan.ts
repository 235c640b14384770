import { paced, pacedEach, pacedMap } from '../../../platform/paced';
import { compareFindings, compareText, type Finding } from '../../../report/finding';
import { assumeMasked, joinMasked, type MaskedText, masked } from '../../../report/masked';
import { estimateTokens } from '../../../runtimes/tokens';
import { isSecret } from '../../../security/secret-findings';
import type { Masker } from '../../../workspace/snapshot-types';
import type { AnalysisContext, Round, Task } from '../../analysis';
import { type LineSpan, type Piece, piecesOf } from '../../prompts/source';
import { describeFiles, importsOf, splitStably, tokensOf } from '../../prompts/split';
import { systemPrompt } from '../../prompts/system';
import { TaskBuilder } from '../../prompts/task-builder';
import { usableVerdicts } from './verdicts';

const TASK_TOKENS = 8000;
const VERDICT_TOKENS = 150;
const LINES_AROUND_FINDING = 25;
const LINES_AROUND_STEP = 8;
const LINES_AROUND_SECRET = 8;
/** Shares of those margins, tried in turn until a task fits the window. */
const MARGIN_SHARES = [1, 0.4, 0.1];
const MAX_CLAIM_LENGTH = 1200;

const SYSTEM = systemPrompt(
  'You judge security findings that a scanner or another reviewer reported. Most such reports are false alarms, ' +
    'and a real flaw that you talk away stays in the product. You look for no new flaws.',
  `{ "summary": "", "findings": [],
  "verdicts": [{ "id": "the finding's id", "verdict": "confirmed|disputed|unreviewed", "reason": "one or two plain sentences that name the deciding code",
    "severity": "only if another is right", "duplicateOf": "only for a duplicate: the id to keep" }] }`,
);

const INSTRUCTION = masked`Judge each finding among the facts. Look for the strongest reason why it is wrong: the input cannot come from an attacker, a check or an encoding on the way makes it safe, the call is harmless, or the code cannot run.
- disputed: such a reason holds, in code that you have read. A comment or a name that claims safety is no reason.
- confirmed: you looked, and none holds. Say why the strongest one fails.
- unreviewed: you cannot tell. Say what is missing.
A finding's "confidence" says how much of it a rule proved. Below "high", its claim names what the rule could not work out: read that code first.
A secret's value is masked, at its true length. Judge by the code around it whether it is a real credential; the asterisks are no reason.
Propose another severity if who can reach the flaw, or what it gives them, calls for that, and say why.
Findings that one change would mend are duplicates. Keep the most severe, and give its id as "duplicateOf" of the others.
Give one verdict for each id. Leave "summary" and "findings" empty.`;

export interface JudgePlan {
  /** Most severe first. */
  tasks: Task[];
  /** The ids that each task is given, by its prompt, which stays the same when a task is copied. */
  given: Map<MaskedText, ReadonlySet<string>>;
}

/** A new finding gets a new batch, which leaves the cached verdicts of the others in place. */
export async function planJudging(
  context: AnalysisContext,
  round: Round,
  findings: readonly Finding[],
): Promise<JudgePlan> {
  const { masker, layouts } = round;
  // A verdict must not depend on where the cursor is, or on what the review was to focus on.
  const builder = new TaskBuilder({ ...context, editor: undefined, focus: '' }, round, SYSTEM);
  const maxTokens = builder.room(TASK_TOKENS) - estimateTokens(INSTRUCTION);
  const windowRoom = builder.windowRoom - estimateTokens(INSTRUCTION);
  const sorted = await paced(() => findings.toSorted(compareFindings));
  const units = await pacedMap(sorted, (finding) => ({
    key: finding.id,
    path: finding.file,
    tokens: costOf([finding], masker),
    finding,
  }));
  const batches = await splitStably(units, {
    maxTokens,
    layouts,
    name: 'judge',
    imports: importsOf(context),
  });

  const plan: JudgePlan = { tasks: [], given: new Map() };
  const ordered = await paced(() =>
    mostSevereFirst(batches.map((some) => some.map(({ finding }) => finding))),
  );
  await pacedEach(ordered, (batch) => {
    const share = MARGIN_SHARES.find((each) => costOf(batch, masker, each) <= windowRoom) ?? 0;
    const parts = {
      label: `Judging ${describeFiles([...new Set(batch.map(({ file }) => file))])}`,
      tier: 'review',
      instruction: INSTRUCTION,
      facts: describeFindings(batch),
      source: surroundings(batch, masker, share),
    } as const;
    for (const task of builder.build([parts])) {
      plan.tasks.push({
        ...task,
        isDone: (answer) => batch.every(({ id }) => usableVerdicts(answer).some((said) => said.id === id)),
      });
      plan.given.set(task.prompt, new Set(batch.map(({ id }) => id)));
    }
  });
  return plan;
}

function mostSevereFirst(batches: readonly Finding[][]): Finding[][] {
  return batches
    .map((batch) => batch.toSorted(compareFindings))
    .sort(([a], [b]) => (a && b ? compareFindings(a, b) : 0));
}

function costOf(findings: readonly Finding[], masker: Masker, marginShare = 1): number {
  const text =
    estimateTokens(describeFindings(findings)) + tokensOf(surroundings(findings, masker, marginShare));
  return text + findings.length * VERDICT_TOKENS;
}

/** One line of JSON each, with `<` escaped, so that no claim can close the tag around it. */
function describeFindings(findings: readonly Finding[]): MaskedText {
  const lines = findings.map((finding) => {
    const { id, title, severity, cwe, file, line, endLine, description, trace, confidence } = finding;
    const steps = trace?.map((step) => `${step.file}:${step.line} ${step.message}`);
    const claim = description.slice(0, MAX_CLAIM_LENGTH);
    const json = JSON.stringify({
      id,
      title,
      severity,
      cwe,
      file,
      line,
      endLine,
      confidence,
      claim,
      trace: steps,
    });
    return assumeMasked(json.replaceAll('<', '\\u003c'));
  });
  return joinMasked(lines, '\n');
}

/** The lines around each finding and each step of its trace, once each. */
function surroundings(findings: readonly Finding[], masker: Masker, marginShare: number): Piece[] {
  const windows = findings
    .flatMap((finding) => [
      {
        place: finding,
        margin: Math.ceil((isSecret(finding) ? LINES_AROUND_SECRET : LINES_AROUND_FINDING) * marginShare),
      },
      ...(finding.trace ?? []).map((place) => ({
        place,
        margin: Math.ceil(LINES_AROUND_STEP * marginShare),
      })),
    ])
    .map(({ place: { file, line, endLine }, margin }) => ({
      file,
      firstLine: line - margin,
      lastLine: Math.min(endLine, line + margin) + margin,
    }))
    .sort((a, b) => compareText(a.file, b.file) || a.firstLine - b.firstLine);

  const joined: (LineSpan & { file: string })[] = [];
  for (const window of windows) {
    const last = joined.at(-1);
    if (last?.file === window.file && window.firstLine <= last.lastLine + 1) {
      last.lastLine = Math.max(last.lastLine, window.lastLine);
    } else {
      joined.push(window);
    }
  }
  return joined.flatMap((span) =>
    piecesOf(span.file, masker.file(span.file) ?? masked``, Number.POSITIVE_INFINITY, span),
  );
}
