import { pacedFilter, pacedFlatMap, pacedMap } from '../../../platform/paced';
import type { MaskedText } from '../../../report/masked';
import { estimateTokens } from '../../../runtimes/tokens';
import type { EndpointFacts } from '../../../security/endpoints/facts';
import { amongLibraries } from '../../../workspace/roles/copied';
import { type AnalysisContext, NOTHING_PLANNED, type Planned, type Round } from '../../analysis';
import { codeOfEndpoints, compareParts, type EndpointCode } from '../../prompts/endpoint-code';
import { homeOf } from '../../prompts/endpoint-facts';
import { Excerpts, holdsLine, holdsPiece } from '../../prompts/excerpts';
import { type Piece, pathsOf } from '../../prompts/source';
import { describeFiles, importsOf, splitSource, tokensOf } from '../../prompts/split';
import { TaskBuilder, type TaskParts } from '../../prompts/task-builder';
import { taskTokens } from '../../task-tokens';
import { enabledParts } from '../parts';
import { profileOf } from '../profile';
import { isWorthReviewing, riskiestFirst } from '../risk';
import { groupEndpoints } from './endpoint-groups';
import { remainingBatches } from './remaining-code';
import {
  factsFor,
  instructionFor,
  profileSection,
  type ReviewSubject,
  type Shown,
  SYSTEM,
} from './review-prompt';
import { STANDINGS, standingsFor } from './standing';

/** Code that fits this is read whole, in one task. So are the files of a review of changes, in several. */
const WHOLE_TOKENS = 24_000;
/** Small enough for close reading, and for an edit to cost about a fortieth of the default budget. */
const TASK_TOKENS = 9000;
const GUARD_TOKENS = 2000;
/** For what the endpoints of whole files run elsewhere. */
const CONTEXT_TOKENS = 6000;
const MIN_TASK_TOKENS = 200;
/** The worked-out profile is given this much, whatever it takes, so that a change in it moves no cut. */
const PROFILE_TOKENS = 400;
/** Of a small window's room. The rest is for the facts, and in a review of changes for the diffs. */
const SOURCE_SHARE = { plain: 0.85, withDiffs: 0.5 };
/** Of the review's budget. The rest is kept for access control and what else the endpoints run. */
const ENDPOINTS_SHARE = 0.6;
/** Of the review's budget. If the endpoints alone need more, each gets only what it cannot be judged without. */
const SPARE_ABOVE_SHARE = 0.9;
/** The repository's notes go with every task, and in a spare plan would cost as much as its handlers. */
const SPARE_NOTE_TOKENS = 400;
const LINES_AROUND_SELECTION = 40;
/** More than any risk, so that a risk orders only the tasks of one standing. */
const STANDING_STEP = 100;
const ENDPOINTS_PRIORITY = STANDINGS.length * STANDING_STEP;

type Batch = Shown & Pick<TaskParts, 'label' | 'priority' | 'isOptional'>;

interface Planning {
  context: AnalysisContext;
  round: Round;
  subject: ReviewSubject;
  excerpts: Excerpts;
  files: readonly string[];
  /** The most source that one task may hold. */
  room: number;
  /** What a task costs beside that. */
  overhead: number;
  isSpare: boolean;
}

/** Splits the code in scope into review tasks: groups of endpoints first, and then the rest by risk. */
export async function planReview(
  context: AnalysisContext,
  round: Round,
  subject: ReviewSubject,
): Promise<Planned> {
  if (enabledParts(context.settings).length === 0) {
    return NOTHING_PLANNED;
  }
  // An earlier run's choice is kept, since the other would change every task.
  const { layouts } = round;
  const isFirstPlan = !layouts.has('endpoints');
  const planned = await planTasks(context, round, subject, layouts.has('spare'));
  const ofEndpoints = planned.tasks.filter(({ priority = 0 }) => priority >= ENDPOINTS_PRIORITY);
  const forEndpoints = (await pacedMap(ofEndpoints, taskTokens)).reduce((sum, tokens) => sum + tokens, 0);
  if (!isFirstPlan || forEndpoints <= round.tokenBudget * SPARE_ABOVE_SHARE) {
    return planned;
  }
  layouts.clear();
  layouts.set('spare', []);
  return planTasks(context, round, subject, true);
}

async function planTasks(
  context: AnalysisContext,
  round: Round,
  subject: ReviewSubject,
  isSpare: boolean,
): Promise<Planned> {
  const { masker } = round;
  const builder = new TaskBuilder(context, round, SYSTEM, isSpare ? SPARE_NOTE_TOKENS : undefined);
  const instruction = instructionFor(context);
  const profile = await profileOf(subject.endpoints, context.settings, masker);
  const opening = profileSection(profile, 'team', masker);
  const worked = profileSection(profile, 'code', masker);
  const background: MaskedText | undefined = builder.windowRoom > 8 * PROFILE_TOKENS ? worked : undefined;
  const fixed = estimateTokens(instruction, opening) + (background ? PROFILE_TOKENS : 0);
  const windowRoom = builder.windowRoom - fixed;
  const share = subject.extraFacts ? SOURCE_SHARE.withDiffs : SOURCE_SHARE.plain;
  const room = Math.min(builder.room(WHOLE_TOKENS) - fixed, windowRoom * share);
  const files = await filesToReview(context, round, subject.files);
  if (room < MIN_TASK_TOKENS) {
    return builder.leaveOut(files);
  }

  const excerpts = new Excerpts(masker);
  const planning = {
    context,
    round,
    subject,
    excerpts,
    files,
    room,
    overhead: builder.overheadTokens + fixed,
    isSpare,
  };
  const size = tokensOf(await pacedFlatMap(files, (path) => excerpts.cut(path)));
  const isWhole = size <= room || context.scope.selection !== undefined || subject.extraFacts !== undefined;
  const batches = isWhole ? await byFile(planning) : await byEndpoint(planning);

  const tooLarge: string[] = [];
  const parts = await pacedFlatMap(batches, (batch): TaskParts[] => {
    const { label, priority, isOptional, source, guards, reviews } = batch;
    const told = factsFor(batch, subject, masker, windowRoom - tokensOf([...source, ...guards]));
    tooLarge.push(...(told.isWhole ? [] : reviews));
    const excerpted = { guards, background, isMovable: !isWhole };
    const { facts } = told;
    return [
      {
        label,
        tier: 'review',
        priority,
        isOptional,
        instruction,
        opening,
        facts,
        source,
        reviews,
        excerpted,
      },
    ];
  });
  return { tasks: await builder.buildAll(parts), leftOut: [], tooLarge };
}

/** A file that the user named is always reviewed, and so is a scope that holds only tests or prose. */
async function filesToReview(
  { scope, code, snapshot }: AnalysisContext,
  { masker }: Round,
  files: readonly string[],
): Promise<string[]> {
  const roles = await code.roles();
  const isLibrary = amongLibraries(
    snapshot.skipped().flatMap(({ file, reason }) => (reason === 'vendored' ? file : [])),
  );
  const worthwhile = await pacedFilter(
    files,
    (path) =>
      scope.paths.includes(path) ||
      (!isLibrary(path) && isWorthReviewing(path, masker.file(path) ?? '', roles)),
  );
  return worthwhile.length > 0 ? worthwhile : [...files];
}

async function codeOf({ context, round, subject, excerpts, files }: Planning): Promise<EndpointCode[]> {
  const reviewed = new Set(files);
  const endpoints = await pacedFilter(
    subject.endpoints,
    (endpoint) => reviewed.has(homeOf(endpoint).file) || reviewed.has(endpoint.at.file),
  );
  return codeOfEndpoints(endpoints, { code: context.code, masker: round.masker, excerpts });
}

/** Whole files, and after them what their endpoints run elsewhere. */
async function byFile(planning: Planning): Promise<Batch[]> {
  const { context, round, subject, excerpts, files, room } = planning;
  const { selection } = context.scope;
  const [first, last] = selection
    ? [selection.line - LINES_AROUND_SELECTION, selection.endLine + LINES_AROUND_SELECTION]
    : [];
  const pieces = await pacedFlatMap(files, (path) =>
    excerpts.cut(path, first, last).flatMap((all) => excerpts.split(all, room)),
  );
  const terms = { maxTokens: room, layouts: round.layouts, name: 'review', imports: importsOf(context) };
  const code = await codeOf(planning);
  return pacedMap(
    await riskiestFirst(await splitSource(pieces, terms), round.masker, subject.known),
    ({ source, risk }) => {
      const served = code.filter(
        ({ endpoint }) => holdsLine(source, homeOf(endpoint)) || holdsLine(source, endpoint.at),
      );
      const parts = served.flatMap((one) => one.parts).sort(compareParts);
      const elsewhere = [...served.flatMap(({ own }) => own), ...parts.map(({ piece }) => piece)].filter(
        (piece) => !holdsPiece(source, piece),
      );
      const most = Math.min(room, tokensOf(source) + CONTEXT_TOKENS);
      return {
        label: describeFiles(pathsOf(source)),
        priority: risk,
        source: excerpts.join(excerpts.fill(source, elsewhere, most)),
        reviews: pathsOf(source),
        endpoints: served.map(({ endpoint }) => endpoint),
        parts,
        guards: [],
      };
    },
  );
}

async function byEndpoint(planning: Planning): Promise<Batch[]> {
  const { context, round, subject, excerpts, files, overhead, isSpare } = planning;
  const { layouts, masker } = round;
  const guardRoom = Math.min(GUARD_TOKENS, planning.room / 4);
  const code = await codeOf(planning);
  const groups = await groupEndpoints(code, {
    excerpts,
    layouts,
    room: Math.min(TASK_TOKENS, planning.room - guardRoom),
    guardRoom,
    overhead,
    budget: round.tokenBudget * ENDPOINTS_SHARE,
    isSpare,
  });
  const rest = await remainingBatches(files, {
    excerpts,
    covered: groups.flatMap(({ source }) => source),
    run: await pacedFlatMap(code, ({ endpoint, own, parts }) => [
      ...own,
      ...parts.flatMap(({ piece, role }) => (role === 'template' || endpoint.kind === 'page' ? [] : piece)),
    ]),
    standingOf: await standingsFor(
      subject,
      groups.find(({ guards }) => guards.length > 0)?.guards ?? [],
      excerpts,
    ),
    maxTokens: Math.min(TASK_TOKENS, planning.room),
    layouts,
    name: 'review',
    imports: importsOf(context),
  });

  const inScope = new Set(files);
  const sources = rest.map(({ source }) => source);
  const risks = new Map<readonly Piece[], number>(
    (await riskiestFirst(sources, masker, subject.known)).map(({ source, risk }) => [source, risk]),
  );
  const batches = [
    ...(await pacedMap(groups, (group) => ({
      ...group,
      label: `Endpoints in ${describeFiles([...new Set(group.endpoints.map((one) => homeOf(one).file))])}`,
      priority: ENDPOINTS_PRIORITY + exposureOf(group.endpoints),
      reviews: pathsOf(group.source).filter((path) => inScope.has(path)),
    }))),
    ...rest.map(({ standing, source }) => ({
      label: describeFiles(pathsOf(source)),
      priority:
        (STANDINGS.length - 1 - STANDINGS.indexOf(standing)) * STANDING_STEP + (risks.get(source) ?? 0),
      isOptional: standing === 'other',
      source,
      reviews: pathsOf(source),
      endpoints: [],
      parts: [],
      guards: [],
    })),
  ];
  return batches.sort((a, b) => b.priority - a.priority);
}

/** On average: who can call them, and what they can do. */
function exposureOf(endpoints: readonly EndpointFacts[]): number {
  const scores = endpoints.map(({ access, kind, method, sinks, inputs }) => {
    const openness = kind === 'page' ? 0 : { public: 3, unknown: 2, authenticated: 2, role: 1 }[access];
    const signs = [method !== 'GET', inputs.length > 0, sinks.some(({ hasInput }) => hasInput)];
    return openness * (1 + signs.filter(Boolean).length);
  });
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}
