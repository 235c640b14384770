import type { Settings } from '../../config/settings';
import type { Finding, Location } from '../../report/finding';
import { assumeMasked, joinMasked, type MaskedText, masked } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';
import type { Masker } from '../../workspace/snapshot-types';
import { type AnalysisContext, NOTHING_PLANNED, type Planned, type Round } from '../analysis';
import { linesWithin } from '../prompts/lines-within';
import { type Piece, pathsOf, piecesOf, quotePath } from '../prompts/source';
import { describeFiles, importsOf, splitSource, tokensOf } from '../prompts/split';
import { RECOMMENDATIONS_SHAPE, systemPrompt } from '../prompts/system';
import { TaskBuilder, type TaskParts } from '../prompts/task-builder';
import { enabledParts, PART_BRIEFS } from './parts';
import { isWorthReviewing, riskiestFirst } from './risk';

/** Small enough for close reading, and for an edit to cost little; large enough to hold a feature. */
const TASK_TOKENS = 24_000;
const MIN_TASK_TOKENS = 200;
/** Of a small window's room. The rest is for the known findings, and in a review of changes for the diffs. */
const SOURCE_SHARE = { plain: 0.85, withDiffs: 0.5 };
const LINES_AROUND_SELECTION = 40;
const MAX_KNOWN_FINDINGS = 40;

const SYSTEM = systemPrompt(
  'You are a security reviewer, working for the developers who own this code and want to fix its flaws. ' +
    'Report what an attacker could really use. Leave out style, theory and denial of service.',
  `{ "summary": "Markdown: two or three sentences on the state of this code",
  "findings": [{ "severity": "critical|high|medium|low|info", "category": "one of those given in the task", "cwe": 89, "title": "short and specific",
    "description": "Markdown: where the input comes from, and what an attacker gains", "file": "path", "line": 12, "snippet": "the code, verbatim", "remediation": "Markdown: the concrete change" }],
  ${RECOMMENDATIONS_SHAPE} }`,
);

export interface ReviewSubject {
  files: readonly string[];
  /** What the rules found. */
  known: readonly Finding[];
  extraFacts(paths: readonly string[]): MaskedText | undefined;
  /** The extra facts are diffs, which need room. */
  hasDiffs: boolean;
}

/** Splits the code in scope into review tasks, the riskiest first. */
export async function planReview(
  context: AnalysisContext,
  round: Round,
  subject: ReviewSubject,
): Promise<Planned> {
  if (enabledParts(context.settings).length === 0) {
    return NOTHING_PLANNED;
  }
  const { masker } = round;
  const builder = new TaskBuilder(context, round, SYSTEM);
  const instruction = instructionFor(context);
  const reviewed = await filesToReview(context, subject.files, masker);
  const windowRoom = builder.windowRoom - estimateTokens(instruction);
  const share = subject.hasDiffs ? SOURCE_SHARE.withDiffs : SOURCE_SHARE.plain;
  const room = Math.min(builder.room(TASK_TOKENS) - estimateTokens(instruction), windowRoom * share);
  if (room < MIN_TASK_TOKENS) {
    return builder.leaveOut(reviewed);
  }

  const { selection } = context.scope;
  const lines = selection && {
    firstLine: selection.line - LINES_AROUND_SELECTION,
    lastLine: selection.endLine + LINES_AROUND_SELECTION,
  };
  const pieces = reviewed.flatMap((path) => piecesOf(path, masker.file(path) ?? masked``, room, lines));
  const terms = { maxTokens: room, layouts: round.layouts, name: 'review', imports: importsOf(context) };

  const parts: TaskParts[] = [];
  const tooLarge: string[] = [];
  for (const { source, risk } of riskiestFirst(await splitSource(pieces, terms), masker, subject.known)) {
    const paths = pathsOf(source);
    const { facts, isWhole } = factsFor(source, subject, windowRoom - tokensOf(source));
    tooLarge.push(...(isWhole ? [] : paths));
    parts.push({
      label: describeFiles(paths),
      tier: 'review',
      priority: risk,
      instruction,
      facts,
      source,
      reviewsSource: true,
    });
  }
  return { tasks: builder.build(parts), leftOut: [], tooLarge };
}

/** A file that the user named is always reviewed, and so is a scope that holds only tests or prose. */
async function filesToReview(
  { scope, code }: AnalysisContext,
  files: readonly string[],
  masker: Masker,
): Promise<string[]> {
  const roles = await code.roles();
  const worthwhile = files.filter(
    (path) => scope.paths.includes(path) || isWorthReviewing(path, masker.file(path) ?? '', roles),
  );
  return worthwhile.length > 0 ? worthwhile : [...files];
}

function instructionFor({ settings, scope }: AnalysisContext): MaskedText {
  const subject = scope.selection
    ? `Review lines ${scope.selection.line} to ${scope.selection.endLine} of the source below; the rest is context.`
    : 'Review the source below. Report flaws in these files only; other files are context.';
  const aim =
    'Rules follow data from well-known sources to well-known calls. Spend your effort on what they cannot see: ' +
    'access control, business logic, and input or dangerous calls that are particular to this project.';
  return assumeMasked([subject, aim, 'Look for:', ...checklist(settings)].join('\n'));
}

function checklist(settings: Settings): string[] {
  return enabledParts(settings).map((part) => {
    const { lookFor, categories } = PART_BRIEFS[part];
    return `- ${lookFor} (category: ${categories.join(' or ')})`;
  });
}

/** The known findings give way first, since a claim that repeats one is dropped anyway. */
function factsFor(
  source: readonly Piece[],
  subject: ReviewSubject,
  room: number,
): { facts: MaskedText | undefined; isWhole: boolean } {
  const isShown = ({ file, line }: Location): boolean =>
    source.some(({ path, firstLine, lastLine }) => path === file && firstLine <= line && line <= lastLine);
  // Each is named at a line of this source, so that an edit elsewhere on its trace leaves the prompt as it is.
  const inBatch = subject.known.flatMap((finding) => {
    const shown = [finding, ...(finding.trace ?? [])].find(isShown);
    return shown ? [{ title: finding.title, file: shown.file, line: shown.line }] : [];
  });
  const wanted = subject.extraFacts(pathsOf(source));
  const extra = linesWithin(wanted, room);
  const known = linesWithin(knownFindings(inBatch), room - estimateTokens(extra));
  const facts = [known, extra].filter((fact) => fact !== undefined);
  return { facts: facts.length > 0 ? joinMasked(facts, '\n\n') : undefined, isWhole: extra === wanted };
}

function knownFindings(
  findings: readonly Pick<Finding, 'title' | 'file' | 'line'>[],
): MaskedText | undefined {
  if (findings.length === 0) {
    return undefined;
  }
  const lines = findings
    .slice(0, MAX_KNOWN_FINDINGS)
    .map(
      (finding) => masked`- ${quotePath(finding.file)} line ${finding.line}: ${assumeMasked(finding.title)}`,
    );
  return masked`Rules already reported these. Do not repeat them.\n${joinMasked(lines, '\n')}`;
}
