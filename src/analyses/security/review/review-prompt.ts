// The words of a review task. What is the same for every task comes first, so that a service can cache it.
import { addToGroup, groupBy, memoise } from '../../../base/collections';
import { firstFew } from '../../../base/text';
import { PROFILE_LABELS, type Profile } from '../../../report/details/security';
import type { Finding } from '../../../report/finding';
import { assumeMasked, joinMasked, type MaskedText, masked } from '../../../report/masked';
import { estimateTokens } from '../../../runtimes/tokens';
import type { EndpointFacts } from '../../../security/endpoints/facts';
import type { Masker } from '../../../workspace/snapshot-types';
import type { AnalysisContext } from '../../analysis';
import type { Part } from '../../prompts/endpoint-code';
import { asFacts, ENDPOINTS_HEADING, endpointLines } from '../../prompts/endpoint-facts';
import { holdsLine, holdsPiece } from '../../prompts/excerpts';
import { linesWithin } from '../../prompts/lines-within';
import { type Piece, pathsOf } from '../../prompts/source';
import { RECOMMENDATIONS_SHAPE, systemPrompt } from '../../prompts/system';
import { enabledParts, PART_BRIEFS } from '../parts';

const MAX_KNOWN_FINDINGS = 40;
const MAX_UNSHOWN_FILES = 6;
const MAX_UNSHOWN_IN_A_FILE = 5;

export const SYSTEM = systemPrompt(
  'You are a security reviewer, working for the developers who own this code and want to fix its flaws. ' +
    'Report what an attacker could really use. Leave out style, theory and denial of service.',
  `{ "summary": "Markdown: two or three sentences on the state of this code",
  "findings": [{ "severity": "critical|high|medium|low|info", "category": "one of those given in the task", "cwe": 89, "title": "short and specific",
    "description": "Markdown: where the input comes from, and what an attacker gains", "file": "path", "line": 12, "snippet": "the code, verbatim", "remediation": "Markdown: the concrete change" }],
  ${RECOMMENDATIONS_SHAPE} }`,
);

const AIM =
  'Except where the facts say otherwise, rules have followed input to well-known dangerous calls, and compared the guards of the endpoints that are listed. ' +
  'They cannot tell whether a guard is sound or the right one, whose record is reached, whether the logic holds, or what this project’s own sources and dangerous calls are. ' +
  'Spend your effort there. For a missing check, quote the code that runs without it. In prose, name functions and not line numbers.';

export interface ReviewSubject {
  files: readonly string[];
  /** All of the project's. */
  endpoints: readonly EndpointFacts[];
  /** What the rules found. */
  known: readonly Finding[];
  /** What the rules did not cover in these files, as sentences. */
  gapsIn(paths: ReadonlySet<string>): string[];
  /** In a review of changes, the diffs. */
  extraFacts?: (paths: readonly string[]) => MaskedText | undefined;
}

/** What one task shows. */
export interface Shown {
  source: readonly Piece[];
  /** The files that it answers for. */
  reviews: readonly string[];
  endpoints: readonly EndpointFacts[];
  /** All that those run, whether or not it is in the source. */
  parts: readonly Part[];
  guards: readonly Piece[];
}

export function instructionFor({ settings, scope }: AnalysisContext): MaskedText {
  const subject = scope.selection
    ? `Review lines ${scope.selection.line} to ${scope.selection.endLine} of the first file of the source below; the rest is context.`
    : 'Review the source below. Report flaws in that source only; other code is context.';
  const checklist = enabledParts(settings).map((part) => {
    const { lookFor, categories } = PART_BRIEFS[part];
    return `- ${lookFor} (category: ${categories.join(' or ')})`;
  });
  return assumeMasked([subject, AIM, 'Look for:', ...checklist].join('\n'));
}

/** The topics that the team wrote, or those that code worked out. */
export function profileSection(
  profile: Profile,
  by: 'team' | 'code',
  masker: Masker,
): MaskedText | undefined {
  const lines = profile.flatMap((one) => (one.by === by ? `${PROFILE_LABELS[one.topic]}: ${one.text}` : []));
  const title = by === 'team' ? masked`as its team describes it` : masked`as far as its endpoints show`;
  return lines.length > 0
    ? masked`# The application, ${title}\n<facts>\n${asFacts(lines, masker)}\n</facts>`
    : undefined;
}

/** Diffs have the first claim on the room. The known findings give way early, since a repeat is dropped anyway. */
export function factsFor(
  shown: Shown,
  subject: ReviewSubject,
  masker: Masker,
  room: number,
): { facts: MaskedText | undefined; isWhole: boolean } {
  const wanted = subject.extraFacts?.(shown.reviews);
  const extra = linesWithin(wanted, room);
  const lists = [
    titled('Not covered by the rules, so look for every kind of flaw there:', gapLines(shown, subject)),
    titled(ENDPOINTS_HEADING, endpointLines(shown.endpoints)),
    titled('Rules already reported these. Do not repeat them.', knownLines(shown, subject)),
    titled(
      'They also run this code, which is not shown. It may hold a check that seems to be missing:',
      unshownLines(shown),
    ),
  ];
  const text = asFacts(lists.filter(Boolean).join('\n\n').split('\n'), masker);
  const facts = [linesWithin(text, room - estimateTokens(extra)), extra].flatMap((fact) => fact || []);
  return { facts: facts.length > 0 ? joinMasked(facts, '\n\n') : undefined, isWhole: extra === wanted };
}

function titled(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? [title, ...lines].join('\n') : '';
}

function gapLines({ source }: Shown, subject: ReviewSubject): string[] {
  return subject.gapsIn(new Set(pathsOf(source))).map((sentence) => `- ${sentence.replace(/\s/g, ' ')}`);
}

/** Under each file that they have a step in. Every task asks. */
const findingsByFile = memoise((known: readonly Finding[]) => {
  const byFile = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of known) {
    for (const { file } of [finding, ...(finding.trace ?? [])]) {
      addToGroup(byFile, file, finding);
    }
  }
  return byFile;
});

/** Each is named at a line of this source, so that an edit elsewhere on its trace leaves the prompt as it is. */
function knownLines({ source }: Shown, { known }: ReviewSubject): string[] {
  const inFile = findingsByFile(known);
  const near = new Set(pathsOf(source).flatMap((path) => inFile.get(path) ?? []));
  const lines = known
    .filter((finding) => near.has(finding))
    .flatMap((finding) => {
      const place = [finding, ...(finding.trace ?? [])].find((one) => holdsLine(source, one));
      const doubt = finding.confidence === 'low' ? ' (low confidence)' : '';
      return place ? `- ${JSON.stringify(place.file)} line ${place.line}: ${finding.title}${doubt}` : [];
    });
  return [...new Set(lines)].slice(0, MAX_KNOWN_FINDINGS);
}

function unshownLines({ source, guards, parts }: Shown): string[] {
  const shown = [...source, ...guards];
  const unshown = parts.filter(({ name, piece }) => /^[\w$]/.test(name) && !holdsPiece(shown, piece));
  return [...groupBy(unshown, ({ piece }) => piece.path)]
    .slice(0, MAX_UNSHOWN_FILES)
    .map(([path, inFile]) => {
      const names = [...new Set(inFile.map(({ name }) => name))];
      return `- ${JSON.stringify(path)}: ${firstFew(names, MAX_UNSHOWN_IN_A_FILE)}`;
    });
}
