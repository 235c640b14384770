import * as z from 'zod';
import { plural } from '../../base/format';
import type { CodeSymbol } from '../../code/index/file-facts';
import { httpMatcher } from '../../project/requests/find-requests';
import { NO_DEPTH } from '../../report/details/depth';
import type { SearchMatch } from '../../report/details/search';
import type { Scope } from '../../report/report';
import { requestIn } from '../../report/routes/find-endpoints';
import { matchAt, type SearchResult, searchLocally } from '../../search/local-search';
import { qualifiedName, symbolAt } from '../../search/passages';
import type { Masker } from '../../workspace/snapshot-types';
import {
  type Analysis,
  type AnalysisContext,
  type CheckedAnswer,
  type CheckedQuote,
  NOTHING_PLANNED,
  type Planned,
  type Round,
  type Survey,
} from '../analysis';
import { optionalText } from '../lenient';
import { asModelsWords } from '../merge-answers';
import { ownRoutes } from '../own-routes';
import { coversFile, coversLocation } from '../scope';
import { rankTask, widenedWords, widenTask } from './search-tasks';

type SymbolsByFile = ReadonlyMap<string, { symbols: CodeSymbol[] }>;

const reasonSchema = z.object({ reason: optionalText }).catch({ reason: '' });

export const search: Analysis = {
  needsModel: false,
  quotesEvidence: false,
  survey,
  blank: (_settings, question) => ({
    type: 'search',
    details: { question, widenedWith: [], matches: [], depth: NO_DEPTH },
  }),
};

async function survey(context: AnalysisContext): Promise<Survey> {
  const { scope, signal, code } = context;
  const masker = await context.snapshot.masker(context.progress('Reading files'));
  const paths = masker.paths.filter((path) => coversFile(scope, path));
  const question = masker.text(context.question);

  async function find(widenedWith: readonly string[]): Promise<SearchResult> {
    const onProgress = context.progress('Searching');
    const found = await searchLocally({
      question,
      widenedWith,
      paths,
      masker,
      code,
      signal,
      onProgress,
    });
    return { ...found, matches: found.matches.filter((match) => coversLocation(scope, match)) };
  }

  const byWords = await find([]);
  const local = {
    ...byWords,
    matches: [...(await servingRoute(question, context, masker)), ...byWords.matches],
  };
  let widened: SearchMatch[] = [];
  let quotedSymbols: SymbolsByFile = new Map();

  async function plan(round: Round): Promise<Planned> {
    if (paths.length === 0) {
      return NOTHING_PLANNED;
    }
    if (round.index === 0) {
      return widenTask(context, round, paths, local.matches);
    }
    if (round.index === 1) {
      const words = widenedWords(round.answers);
      widened = words.length > 0 ? (await find(words)).matches : [];
      return rankTask(context, round, distinct(interleave(widened, local.matches)));
    }
    const quoted = [...new Set(quotesOf(round.answers, scope).map(({ file }) => file))];
    quotedSymbols = (await code.index.facts(['symbols'], { paths: quoted.sort() })).files;
    return NOTHING_PLANNED;
  }

  return {
    analyzedFiles: paths,
    unfinished: local.unfinished,
    plan,
    merge: (answers) => {
      const picked = quotesOf(answers, scope).map((quote) => modelMatch(quote, quotedSymbols, masker));
      const rest = [...local.matches, ...widened].filter(
        (match) => !picked.some((pick) => isSamePlace(pick, match)),
      );
      const matches = distinct([...picked, ...rest]);
      const ranking = answers.find(({ task, whole }) => whole && task.quotedLists.length > 0);
      return {
        type: 'search',
        details: { question, widenedWith: widenedWords(answers), matches, depth: local.depth },
        summary: asModelsWords(ranking?.summary ?? '') || countOf(matches),
        findings: [],
        recommendations: [],
      };
    },
  };
}

/** The route that serves a URL in the question. Its prefixes are in other files, so its words would not find it. */
async function servingRoute(
  question: string,
  context: AnalysisContext,
  masker: Masker,
): Promise<SearchMatch[]> {
  const request = /(^|\s)(https?:\/)?\/\w/.test(question) ? requestIn(question) : undefined;
  const route = request && (await httpMatcher(await ownRoutes(context)))({ ...request, isSent: true });
  const match = route && matchAt(route, `Serves ${route.method} ${route.path}`, masker);
  return match && coversLocation(context.scope, match) ? [match] : [];
}

function quotesOf(answers: readonly CheckedAnswer[], scope: Scope): CheckedQuote[] {
  return answers
    .flatMap((answer) => answer.quotes.matches ?? [])
    .filter((quote) => coversLocation(scope, quote));
}

function modelMatch(quote: CheckedQuote, symbols: SymbolsByFile, masker: Masker): SearchMatch {
  const { file, line, column, endLine, endColumn, excerpt } = quote;
  const symbol = symbolAt(symbols.get(file)?.symbols ?? [], quote);
  return {
    file,
    line,
    column,
    endLine,
    endColumn,
    symbol: symbol ? masker.text(qualifiedName(symbol)) : null,
    excerpt,
    origin: 'model',
    reason: reasonSchema.parse(quote.said).reason,
  };
}

function isSamePlace(a: SearchMatch, b: SearchMatch): boolean {
  return a.file === b.file && a.symbol === b.symbol && a.line <= b.endLine && b.line <= a.endLine;
}

/** The model may pick two places in one function; the local search lists a function once. */
function distinct(matches: readonly SearchMatch[]): SearchMatch[] {
  return matches.filter(
    (match, index) => !matches.slice(0, index).some((other) => isSamePlace(match, other)),
  );
}

function interleave(first: readonly SearchMatch[], second: readonly SearchMatch[]): SearchMatch[] {
  const length = Math.max(first.length, second.length);
  return Array.from({ length }, (_, index) => [first[index], second[index]])
    .flat()
    .filter((match) => match !== undefined);
}

function countOf(matches: readonly SearchMatch[]): string {
  const files = new Set(matches.map(({ file }) => file)).size;
  return matches.length === 0
    ? 'Nothing matches these words.'
    : `${plural(matches.length, 'match', 'matches')} in ${plural(files, 'file')}, best first.`;
}
