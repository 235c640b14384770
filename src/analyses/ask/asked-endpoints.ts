// The endpoints that a question or a requirement is about.
import type { MaskedText } from '../../report/masked';
import { stemOf, wordsAndPairsOf, wordsOf } from '../../search/words';
import type { EndpointFacts } from '../../security/endpoints/facts';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext } from '../analysis';
import { knownEndpoints } from '../known-endpoints';
import { codeOfEndpoints, decidesAccess } from '../prompts/endpoint-code';
import { asFacts, ENDPOINTS_HEADING, endpointLines, homeOf, inBrief } from '../prompts/endpoint-facts';
import { Excerpts, holdsPiece } from '../prompts/excerpts';
import { linesWithin } from '../prompts/lines-within';
import type { Piece } from '../prompts/source';

const MOST_FOR_A_QUESTION = 6;
const FACTS_SHARE = 0.25;
const WRITTEN_PATH = /(?<=^|[\s`'"(]|\/\/[\w.:-]+)\/[\w:{[<$*][^\s`'",;?)]*/g;
const WRITTEN_METHOD = /\b(GET|POST|PUT|PATCH|DELETE)\b/g;
const ABOUT_ROUTES =
  /\b(end ?points?|routes?|apis?|urls?|handlers?|controllers?|rpcs?|mutations?|resolvers?|webhooks?)\b/i;
const ABOUT_ACCESS =
  /\b(who (can|may)|any(one|body)|only (an? |the )?(admin|owner|member)\w*|(un)?auth(enticat|ori[sz])\w+|permissions?|(sign|logg?)(ed|ing)?[ -]?in|guard\w*)\b/i;
const VERBS: Record<string, RegExp> = {
  GET: /\b(get|list|read|view|see|fetch|show|download)/i,
  POST: /\b(creat|add|post|submit|upload)/i,
  PUT: /\b(updat|edit|chang|renam)/i,
  PATCH: /\b(updat|edit|chang|renam)/i,
  DELETE: /\b(delet|remov)/i,
};
const SAYS_NOTHING =
  /^(api|v|\d+|id|by|of|to|for|the|an?|all|is|in|on|and|get|post|put|patch|handler?|route)$/;

export interface Opening {
  facts: MaskedText | undefined;
  source: Piece[];
}

export interface OpeningTerms {
  masker: Masker;
  /** The files whose endpoints count. */
  files: readonly string[];
  maxTokens: number;
  /** What the model is shown anyway. */
  shown?: readonly Piece[];
}

/** Facts and code to open with. Nothing, and no endpoint is mapped, unless a question speaks of routes or access. */
export async function endpointOpening(
  context: AnalysisContext,
  questions: readonly string[],
  { masker, files, maxTokens, shown = [] }: OpeningTerms,
): Promise<Opening> {
  const relevant = questions.filter((text) =>
    [WRITTEN_PATH, WRITTEN_METHOD, ABOUT_ROUTES, ABOUT_ACCESS].some((sign) => text.search(sign) >= 0),
  );
  const inScope = new Set(files);
  const all = (
    relevant.length > 0 && maxTokens > 0 ? await knownEndpoints(context, context.settings) : []
  ).filter((endpoint) => inScope.has(homeOf(endpoint).file) || inScope.has(endpoint.at.file));
  if (all.length === 0) {
    return { facts: undefined, source: [] };
  }
  // Each question's best comes first, so that none goes without.
  const ranked = relevant.flatMap((text) => bestFor(text, all).map((endpoint, rank) => ({ endpoint, rank })));
  const asked = [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ endpoint }) => endpoint))];
  const isGeneral = asked.length === 0 || relevant.some((text) => /\b(endpoints|routes)\b/i.test(text));
  const others = isGeneral ? all.filter((endpoint) => !asked.includes(endpoint)) : [];
  const lines = [ENDPOINTS_HEADING, ...endpointLines(asked), ...endpointLines(others, inBrief)];

  const excerpts = new Excerpts(masker);
  const found = await codeOfEndpoints(asked, { code: context.code, masker, excerpts });
  const parts = found.flatMap((one) => one.parts);
  const wanted = [
    ...found.flatMap(({ own }) => own),
    ...parts.filter(decidesAccess).map(({ piece }) => piece),
    ...parts.sort((a, b) => a.rank - b.rank).map(({ piece }) => piece),
  ].filter((piece) => !holdsPiece(shown, piece));
  return {
    facts: linesWithin(asFacts(lines, masker), maxTokens * (asked.length > 0 ? FACTS_SHARE : 1)),
    source: excerpts.join(excerpts.fill([], wanted, maxTokens * (1 - FACTS_SHARE))),
  };
}

function bestFor(question: string, endpoints: readonly EndpointFacts[]): EndpointFacts[] {
  const paths = (question.match(WRITTEN_PATH) ?? []).map((path) => stepsOf(path.replace(/[.:!]+$/, '')));
  const methods: string[] = question.match(WRITTEN_METHOD) ?? [];
  const fitsMethod = ({ method }: EndpointFacts): boolean =>
    methods.length > 0 ? methods.includes(method) : (VERBS[method]?.test(question) ?? false);
  const best = (scoreOf: (endpoint: EndpointFacts) => number): EndpointFacts[] => {
    const scored = endpoints
      .map((endpoint) => ({ endpoint, score: scoreOf(endpoint) }))
      .filter(({ score }) => score > 0)
      .map(({ endpoint, score }) => ({ endpoint, score: score + (fitsMethod(endpoint) ? 0.5 : 0) }))
      .sort((a, b) => b.score - a.score);
    return scored
      .filter(({ score }) => score > (scored[0]?.score ?? 0) - 0.5)
      .slice(0, MOST_FOR_A_QUESTION)
      .map(({ endpoint }) => endpoint);
  };

  const byPath = paths.flatMap((written) => best(({ path }) => likeness(written, stepsOf(path))));
  const words = new Set(wordsAndPairsOf(question).map(stemOf));
  return byPath.length > 0 ? byPath : best((endpoint) => sharedWords(words, endpoint));
}

/** A variable, however it is written, is the empty step. */
function stepsOf(path: string): string[] {
  return path
    .split('/')
    .filter(Boolean)
    .map((step) => (/^[:{[<$*]/.test(step) ? '' : step.toLowerCase()));
}

/** People leave out a prefix or the end, and write values in place of variables. */
function likeness(written: readonly string[], steps: readonly string[]): number {
  let most = 0;
  for (let start = 0; start + written.length <= steps.length; start++) {
    const met = steps.slice(start, start + written.length);
    const same = written.filter((step, index) => step !== '' && step === met[index]).length;
    if (same > 0 && written.every((step, index) => met[index] === '' || met[index] === step)) {
      const after = steps.length - start - written.length;
      most = Math.max(most, same + 2 / (1 + after) + 1 / (1 + start));
    }
  }
  return most;
}

/** Words that the question does not have count against an endpoint, so that the plainest comes first. */
function sharedWords(asked: ReadonlySet<string>, { path, handler }: EndpointFacts): number {
  const fixed = path.split('/').filter((step) => stepsOf(step)[0] !== '');
  const own = wordsOf([...fixed, handler?.name ?? ''].join(' ')).filter((word) => !SAYS_NOTHING.test(word));
  const stems = [...new Set(own.map(stemOf))];
  const shared = stems.filter((stem) => asked.has(stem)).length;
  return shared > 0 ? shared + shared / stems.length : 0;
}
