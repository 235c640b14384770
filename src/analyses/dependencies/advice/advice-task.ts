import { sentences } from '../../../base/text';
import { paced } from '../../../platform/paced';
import { describeUnchecked } from '../../../report/dependency-wording';
import type { DependenciesDetails, Package } from '../../../report/details/dependencies';
import { masked } from '../../../report/masked';
import { CHARACTERS_PER_TOKEN, estimateTokens } from '../../../runtimes/tokens';
import { type AnalysisContext, NOTHING_PLANNED, type Planned, type Round } from '../../analysis';
import { FileView } from '../../conversation/file-view';
import type { Piece } from '../../prompts/source';
import { piecesOf } from '../../prompts/source';
import { RECOMMENDATIONS_SHAPE, systemPrompt } from '../../prompts/system';
import { TaskBuilder } from '../../prompts/task-builder';
import { labelOf } from '../package-tree';
import { withheldPackages } from '../withheld-packages';

const TASK_TOKENS = 24_000;
const TOKENS_A_SITE = 500;
const LINES_AFTER_IMPORT = 40;
const MAX_ADVISORIES_A_PACKAGE = 8;

const SYSTEM = systemPrompt(
  'You advise a team on its dependencies. Your own knowledge of advisories and of latest versions is out of date: ' +
    'name only advisories, packages and versions that are in the facts, except for an alternative that you propose. ' +
    'What was not checked is unknown, so never call it safe.',
  `{ "summary": "Markdown: what to do first and why, in one paragraph",
  "findings": [],
  ${RECOMMENDATIONS_SHAPE},
  "details": {
    "upgrades": [{ "package": "a name from the facts", "version": "its present version", "breakingRisk": "low|medium|high",
      "reason": "Markdown: why it has this place, and what in this code could break", "advisories": ["ids from the facts"] }],
    "alternatives": [{ "package": "a name from the facts", "alternative": "a lighter package, or a built-in", "reason": "Markdown" }] } }
"upgrades" is in the order in which to do them. Propose an alternative only if it covers what this code uses.`,
);

/** The model gets the packages that need a decision, and the code around their imports. */
export async function adviceTask(
  context: AnalysisContext,
  round: Round,
  details: DependenciesDetails,
): Promise<Planned> {
  const files = new FileView(context.snapshot, round.masker);
  const isWithheld = (file: string): boolean => files.isWithheld(file);
  const withheld = withheldPackages(details, isWithheld);
  const subjects = subjectsOf(details).filter((each) => !withheld.has(each));
  if (subjects.length === 0) {
    return NOTHING_PLANNED;
  }
  const builder = new TaskBuilder(context, round, SYSTEM);
  const room = builder.room(TASK_TOKENS);
  if (room <= 0) {
    return builder.leaveOut(details.projects.flatMap(({ manifests }) => manifests));
  }
  const facts = await paced(() =>
    round.masker.text(describeFacts(details, subjects, room * 0.6, isWithheld)),
  );
  const source = await paced(() => sitesOf(subjects, round, room - estimateTokens(facts)));
  const instruction = masked`Put the upgrades in order. Judge each one's risk of breaking this code from the version gap and from how the code uses the package. Suggest lighter alternatives to heavy, deprecated or barely used packages.`;
  const toolAdvice = masked`Read how the code uses a package before you judge its upgrade.`;
  return {
    tasks: builder.build([{ label: 'Dependencies', tier: 'review', instruction, toolAdvice, facts, source }]),
    leftOut: [],
  };
}

/** Most pressing first, so that the budget cuts off the rest. */
function subjectsOf({ packages, upgrades, heavy }: DependenciesDetails): Package[] {
  const direct = packages.filter((each) => each.direct);
  return [
    ...new Set([
      ...[...upgrades, ...heavy].flatMap((each) => packages[each.package] ?? []),
      ...direct.filter(({ deprecated, gap }) => deprecated !== undefined || gap === 'major'),
      ...direct.filter(({ dev }) => !dev),
      ...direct,
    ]),
  ];
}

function describeFacts(
  details: DependenciesDetails,
  subjects: readonly Package[],
  tokens: number,
  isWithheld: (file: string) => boolean,
): string {
  const lines = [
    describeUnchecked(details.lookups.advisories),
    details.lookups.registry.state === 'not-checked' ? 'Latest versions were not checked.' : '',
  ].filter(Boolean);
  let left = tokens * CHARACTERS_PER_TOKEN;
  for (const [index, subject] of subjects.entries()) {
    const text = describePackage(subject, details, isWithheld);
    left -= text.length;
    if (left < 0) {
      lines.push(`Packages not listed here: ${subjects.length - index}.`);
      break;
    }
    lines.push(text);
  }
  // A summary or a name is someone else's text, and must not close the tag around the facts.
  return lines.join('\n').replace(/<(?=\/?[a-z])/gi, '‹');
}

function describePackage(
  subject: Package,
  { packages, upgrades, advisories, heavy }: DependenciesDetails,
  isWithheld: (file: string) => boolean,
): string {
  const { ecosystem, dev, latest, gap, deprecated, imports, declared } = subject;
  const own = upgrades.filter((each) => packages[each.package] === subject && !isWithheld(each.manifest));
  const range = declared.find(({ file }) => !isWithheld(file))?.range;
  const bytes = heavy.find((each) => packages[each.package] === subject)?.bytes;
  const head = sentences(
    `- ${labelOf(subject)} (${ecosystem}${dev ? ', development only' : ''})`,
    range && `declared as ${range};`,
    gap && gap !== 'none' && `latest ${latest}, a ${gap} gap;`,
    deprecated !== undefined && `deprecated: ${JSON.stringify(deprecated.slice(0, 200))};`,
    bytes !== undefined && `${Math.round(bytes / 1000)} kB installed, and in browser code;`,
    imports &&
      `imported at: ${
        imports
          .slice(0, 4)
          .map(({ file, line }) => `${file}:${line}`)
          .join(', ') || 'nowhere'
      }`,
  );
  const known = [...new Set(own.flatMap((each) => each.advisories))]
    .slice(0, MAX_ADVISORIES_A_PACKAGE)
    .flatMap((position) => advisories[position] ?? [])
    .map(
      ({ id, severity, summary, fixedIn, package: position }) =>
        `  - ${id} (${severity ?? 'unrated'}) in ${packages[position]?.name}, fixed in ${fixedIn ?? 'no version'}: ${JSON.stringify(summary.slice(0, 200))}`,
    );
  return [head, ...known, ...own.slice(0, 1).map(({ explanation }) => `  ${explanation}`)].join('\n');
}

/** The start of one importing file for each package, for as long as the room lasts. */
function sitesOf(subjects: readonly Package[], { masker }: Round, tokens: number): Piece[] {
  const pieces = new Map<string, Piece>();
  let left = tokens;
  for (const { file, line } of subjects.flatMap(({ imports }) => imports?.slice(0, 1) ?? [])) {
    const text = pieces.has(file) || left < TOKENS_A_SITE ? undefined : masker.file(file);
    const span = { firstLine: line, lastLine: line + LINES_AFTER_IMPORT };
    const [piece] = text ? piecesOf(file, text, TOKENS_A_SITE, span) : [];
    if (piece && piece.tokens <= left) {
      pieces.set(file, piece);
      left -= piece.tokens;
    }
  }
  return [...pieces.values()];
}
