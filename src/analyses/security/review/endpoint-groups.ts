// Groups endpoints into tasks, each with the code that its endpoints run.
import { groupBy } from '../../../base/collections';
import { paced, pacedEach, pacedFlatMap, pacedMap } from '../../../platform/paced';
import { compareText } from '../../../report/finding';
import { estimateTokens } from '../../../runtimes/tokens';
import type { EndpointFacts } from '../../../security/endpoints/facts';
import { titleOf } from '../../../security/endpoints/findings/flaw';
import type { Layouts } from '../../analysis';
import {
  compareParts,
  decidesAccess,
  type EndpointCode,
  type Part,
  placeOf,
} from '../../prompts/endpoint-code';
import { homeOf, inFull } from '../../prompts/endpoint-facts';
import { type Excerpts, holdsPiece } from '../../prompts/excerpts';
import type { Piece } from '../../prompts/source';
import { FILL } from '../../prompts/split';

/** A guard is shared if this share of the files with handlers run it, and at least so many. */
const SHARED = { share: 0.3, files: 4 };
/** Other code that more files run is reviewed once, in its own file, so that an edit to it costs one task. */
const MAX_FILES_THAT_RUN_IT = 3;
/** Tokens for what one handler calls. The first is taken with which all endpoints fit their part of the budget. */
const ALLOWANCES = [4000, 2000, 1000, 400, 150];
/** Imports, routers, schemas and comments between handlers go with them, unless there is more than this. */
const MAX_LINES_BETWEEN = 60;

export interface GroupTerms {
  excerpts: Excerpts;
  layouts: Layouts;
  /** For one group's source and facts, and for the shared guards. */
  room: number;
  guardRoom: number;
  /** What a task costs beside those. */
  overhead: number;
  /** For all groups. */
  budget: number;
  /** Only handlers and their guards: nothing that those call, and no lines between handlers. */
  isSpare: boolean;
}

export interface EndpointGroup {
  endpoints: EndpointFacts[];
  source: Piece[];
  /** All that they run, the most telling first. */
  parts: Part[];
  /** The shared guards, or none. They are the same in every group that has them. */
  guards: Piece[];
}

/** One handler, with all the endpoints that it serves. */
interface Handler {
  /** Outlasts an edit. */
  key: string;
  file: string;
  endpoints: EndpointFacts[];
  factTokens: number;
  own: Piece[];
  parts: Part[];
}

type Filled = Handler & { source: Piece[] };

export async function groupEndpoints(
  all: readonly EndpointCode[],
  terms: GroupTerms,
): Promise<EndpointGroup[]> {
  const { excerpts, layouts, room, overhead, budget, isSpare } = terms;
  const handlers = await handlersOf(all, terms);
  const runners = new Map<string, Set<string>>();
  for (const { file, parts } of handlers) {
    for (const { piece } of parts) {
      runners.set(placeOf(piece), (runners.get(placeOf(piece)) ?? new Set<string>()).add(file));
    }
  }
  const spreadOf = ({ piece }: Part): number => runners.get(placeOf(piece))?.size ?? 0;
  const guards = await paced(() => sharedGuards(handlers, spreadOf, terms));

  const withCalls = (handler: Handler, allowance: number): Filled => {
    const parts = handler.parts.filter(({ piece }) => !holdsPiece(guards, piece));
    const piecesOf = (test: (part: Part) => boolean): Piece[] => parts.filter(test).map(({ piece }) => piece);
    const isNear = (part: Part): boolean => spreadOf(part) <= MAX_FILES_THAT_RUN_IT;
    const most = room * FILL - handler.factTokens;
    const guarded = excerpts.fill(
      handler.own,
      piecesOf((part) => part.role === 'guard' || (!isSpare && part.role === 'access' && part.rank <= 1)),
      most,
    );
    const called = piecesOf(
      (part) => isNear(part) || decidesAccess(part) || (part.role === 'data' && part.rank <= 1),
    );
    return {
      ...handler,
      source: excerpts.fill(guarded, called, Math.min(most, excerpts.tokens(guarded) + allowance)),
    };
  };

  // An earlier run's allowance is kept, since another would change every task.
  const earlier = layouts.get('allowance')?.[0]?.map(Number);
  let batches: Filled[][] = [];
  for (const allowance of earlier ?? (isSpare ? [0] : ALLOWANCES)) {
    batches = await pack(await pacedFlatMap(handlers, (handler) => [withCalls(handler, allowance)]), terms);
    layouts.set('allowance', [[String(allowance)]]);
    const each = overhead + excerpts.tokens(guards);
    const costs = await pacedMap(batches, (batch) => each + costOf(batch, excerpts));
    if (costs.reduce((sum, cost) => sum + cost, 0) <= budget) {
      break;
    }
  }
  layouts.set(
    'endpoints',
    batches.map((batch) => batch.map(({ key }) => key)),
  );
  return pacedFlatMap(batches, (batch) => {
    const parts = batch.flatMap((handler) => handler.parts).sort(compareParts);
    const own = batch.flatMap((handler) => handler.own.slice(0, 1));
    return [
      {
        endpoints: batch.flatMap(({ endpoints }) => endpoints),
        source: excerpts.join([...own, ...batch.flatMap(({ source }) => source)]),
        parts,
        guards: parts.some(({ piece }) => holdsPiece(guards, piece)) ? guards : [],
      },
    ];
  });
}

/** In the order of their files and lines. */
async function handlersOf(
  all: readonly EndpointCode[],
  { excerpts, room, isSpare }: GroupTerms,
): Promise<Handler[]> {
  const placed = await pacedMap(all, (code) => ({ ...code, home: homeOf(code.endpoint) }));
  const sorted = await paced(() =>
    placed.sort((a, b) => compareText(a.home.file, b.home.file) || a.home.line - b.home.line),
  );
  return pacedFlatMap(
    groupBy(sorted, ({ home }) => home.file),
    ([file, inFile]) => {
      const served = [...groupBy(inFile, ({ home }) => home.line).values()];
      const uses = new Map<string, number>();
      return served.map((codes, index) => {
        const [{ home, endpoint }] = codes;
        const before = served[index - 1]?.[0].home.endLine ?? 0;
        const { length } = excerpts.linesOf(file);
        const isLast = index === served.length - 1 && length - home.endLine <= MAX_LINES_BETWEEN;
        const between = [
          ...(home.line - before <= MAX_LINES_BETWEEN ? excerpts.cut(file, before + 1, home.line) : []),
          ...(isLast ? excerpts.cut(file, home.endLine) : []),
        ];
        const endpoints = codes.map((code) => code.endpoint);
        const factTokens = Math.min(estimateTokens(...endpoints.map(inFull)), room / 4);
        // Of a handler that is too long, the rest is reviewed with the rest of its file.
        const most = room * FILL - factTokens;
        const opening = codes[0].own.slice(0, 1).flatMap((piece) => excerpts.split(piece, most).slice(0, 1));
        const title = titleOf(endpoint);
        uses.set(title, (uses.get(title) ?? 0) + 1);
        return {
          key: `${file} ${title} ${uses.get(title)}`,
          file,
          endpoints,
          factTokens,
          own: excerpts.fill(
            opening,
            [...codes.flatMap(({ own }) => own), ...(isSpare ? [] : between)],
            most,
          ),
          parts: codes.flatMap(({ parts }) => parts).sort(compareParts),
        };
      });
    },
  );
}

/** An earlier run's choice is kept while all of it is still run, since another would change every task. */
function sharedGuards(
  handlers: readonly Handler[],
  spreadOf: (part: Part) => number,
  { excerpts, layouts, guardRoom }: GroupTerms,
): Piece[] {
  const keyOf = ({ piece, name }: Part): string => `${piece.path} ${name}`;
  const least = Math.max(SHARED.files, new Set(handlers.map(({ file }) => file)).size * SHARED.share);
  const candidates = [
    ...groupBy(handlers.flatMap(({ parts }) => parts.filter(decidesAccess)).sort(compareParts), ({ piece }) =>
      placeOf(piece),
    ).values(),
  ].map(([part]) => part);
  const [earlier] = layouts.get('guards') ?? [];
  const isKept = earlier?.every((key) => candidates.some((part) => keyOf(part) === key));
  const wanted = candidates.filter((part) =>
    isKept ? earlier?.includes(keyOf(part)) : spreadOf(part) >= least,
  );
  const pieces = excerpts.fill(
    [],
    wanted.map(({ piece }) => piece),
    guardRoom,
  );
  layouts.set('guards', [wanted.filter(({ piece }) => pieces.includes(piece)).map(keyOf)]);
  return excerpts.join(pieces.sort((a, b) => compareText(a.path, b.path)));
}

/** An earlier group is kept while it fits. The others are filled in path order, and a file is parted only if it must be. */
async function pack(
  handlers: readonly Filled[],
  { excerpts, layouts, room }: GroupTerms,
): Promise<Filled[][]> {
  const unplaced = new Map(handlers.map((handler) => [handler.key, handler]));
  const kept: Filled[][] = [];
  await pacedEach(layouts.get('endpoints') ?? [], (keys) => {
    const batch = keys.flatMap((key) => unplaced.get(key) ?? []);
    if (batch.length > 0 && costOf(batch, excerpts) <= room) {
      kept.push(batch);
      for (const key of keys) {
        unplaced.delete(key);
      }
    }
  });

  const fresh: Filled[][] = [];
  const fits = (batch: readonly Filled[]): boolean => costOf(batch, excerpts) <= room * FILL;
  const items = await pacedFlatMap(groupBy(unplaced.values(), ({ file }) => file).values(), (inFile) =>
    costOf(inFile, excerpts) <= room / 2 ? [inFile] : inFile.map((handler) => [handler]),
  );
  await pacedEach(items, (item) => {
    const open = fresh.at(-1);
    if (open && fits([...open, ...item])) {
      open.push(...item);
    } else {
      fresh.push([...item]);
    }
  });
  return [...kept, ...fresh];
}

function costOf(batch: readonly Filled[], excerpts: Excerpts): number {
  const facts = batch.reduce((sum, { factTokens }) => sum + factTokens, 0);
  return facts + excerpts.tokens(batch.flatMap(({ source }) => source));
}
