// Finds endpoints by a URL, as it is pasted from a browser or a log, or by words.
import { memoise } from '../../base/collections';
import type { Endpoint } from '../details/endpoints';
import { ACCESS_LOOKS, endpointName } from '../endpoint-wording';
import { fixedLength, patternOf } from './notations';
import { wholeMatcher } from './whole-match';

const METHOD = /(?:^|[\s"']|-X)(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)["']?\s/i;
/** With a scheme or a host, or from the root. */
const ADDRESS =
  /(?:^|[\s"'`<(])(?:(?:[a-z][\w+.-]*:)?\/\/[^\s/?#"'`]+|(?:[\w.-]+:\d+|localhost|[\w-]+(?:\.[\w-]+)+(?=\/)|\{\{\w+\}\})|(?=\/))([^\s?#"'`>]*)/gi;
const MAX_LENGTH = 300;

export interface Request {
  method: string | undefined;
  path: string;
}

export interface FoundEndpoint {
  endpoint: Endpoint;
  /** `end` if only the ends agree, as behind a gateway that adds or strips a prefix. */
  by: 'url' | 'end' | 'words';
}

/** Undefined if the text holds no URL or path. */
export function requestIn(text: string): Request | undefined {
  const method = METHOD.exec(text);
  // A line of a log has other addresses before its method.
  const [after, whole] = [text.slice(method?.index ?? 0), text].map((part) =>
    [...part.matchAll(ADDRESS)].map(([, path = '']) => path).find((path) => /^(\/|$)/.test(path)),
  );
  const path = after ?? whole ?? /^\s*(?:\w+\s+)?([\w-]+\/[^\s?#]*)\S*\s*$/.exec(text)?.[1];
  return path === undefined
    ? undefined
    : {
        method: method?.[1]?.toUpperCase(),
        path: `/${decoded(path)}`.replace(/\/+/g, '/').slice(0, MAX_LENGTH),
      };
}

/** An encoded slash stays within its step. */
function decoded(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    // A stray percent sign stands for itself.
    return path;
  }
}

interface Matcher {
  weight: number;
  /** With or without a closing slash. */
  fits(path: string): boolean;
}

const matcherOf = memoise(({ path }: Endpoint) => matcherFor(path));

function matcherFor(path: string): Matcher {
  const matches = wholeMatcher(patternOf(path));
  return {
    weight: fixedLength(path),
    fits: (wanted) => matches(wanted) || matches(wanted.endsWith('/') ? wanted.slice(0, -1) : `${wanted}/`),
  };
}

const textOf = memoise((endpoint: Endpoint): string => {
  const { access, roles, guards, handler, tables, sinks, file } = endpoint;
  const names = [
    ...guards.map(({ name }) => name),
    ...tables.map(({ table }) => table),
    ...sinks.map(({ weakness }) => weakness),
  ];
  return [endpointName(endpoint), access, ACCESS_LOOKS[access].label, ...roles, ...names, handler?.name, file]
    .join('\n')
    .toLowerCase();
});

/** Those that serve the URL, the most exact first, and then those that have all the words. */
export function findEndpoints(endpoints: readonly Endpoint[], text: string): FoundEndpoint[] {
  const request = requestIn(text);
  const words = text.toLowerCase().match(/\S+/g) ?? [];
  const hasWords = (endpoint: Endpoint): boolean => words.every((word) => textOf(endpoint).includes(word));
  // A part of a path is no URL behind a gateway.
  const served = (request ? serving(endpoints, request) : []).filter(
    ({ endpoint, by }) => by === 'url' || !hasWords(endpoint),
  );
  const taken = new Set(served.map(({ endpoint }) => endpoint));
  const named = endpoints
    .filter((endpoint) => !taken.has(endpoint) && hasWords(endpoint))
    .map((endpoint): FoundEndpoint => ({ endpoint, by: 'words' }));
  return [...served, ...named];
}

function serving(endpoints: readonly Endpoint[], { method, path }: Request): FoundEndpoint[] {
  const allowed = endpoints.filter(
    (one) =>
      !method || one.method === method || one.method === 'ANY' || (method === 'HEAD' && one.method === 'GET'),
  );
  const weightOf = (endpoint: Endpoint): number => matcherOf(endpoint).weight;
  // Of two that fix as much, one without a wildcard is the more exact.
  const isWide = ({ path: own }: Endpoint): number => Number(/\*|\.\.\.|path[:}]/.test(own));
  // A URL without a method is most likely from a browser.
  const isGet = (endpoint: Endpoint): number => Number(endpoint.method === 'GET');
  const ranked = (some: Endpoint[], by: FoundEndpoint['by']): FoundEndpoint[] =>
    some
      .sort((a, b) => weightOf(b) - weightOf(a) || isWide(a) - isWide(b) || isGet(b) - isGet(a))
      .map((endpoint) => ({ endpoint, by }));
  const exact = allowed.filter((endpoint) => startsAlike(endpoint, path) && matcherOf(endpoint).fits(path));
  // A route that takes every request says nothing of this one.
  const isSettled = exact.some((endpoint) => weightOf(endpoint) > 0 || !isWide(endpoint));
  const ends = isSettled
    ? []
    : allowed.filter((endpoint) => endsAlike(endpoint, path) && weightOf(endpoint) > 0);
  return [...ranked(ends, 'end'), ...ranked(exact, 'url')];
}

/** Spares reading the notation of most routes. The last plain character may be optional. */
function startsAlike({ path }: Endpoint, wanted: string): boolean {
  return path.includes('|') || wanted.startsWith(/^[\w/-]*/.exec(path)?.[0].slice(0, -1) ?? '');
}

function endsAlike(endpoint: Endpoint, wanted: string): boolean {
  const endsOf = (path: string): string[] =>
    [...path.matchAll(/(?!^)\/[\w-]/g)].map(({ index }) => path.slice(index));
  const firstStep = (path: string): string | undefined => path.split('/')[1];
  return (
    endsOf(wanted).some(
      (end) => firstStep(end) === firstStep(endpoint.path) && matcherOf(endpoint).fits(end),
    ) ||
    endsOf(endpoint.path).some((end) => firstStep(end) === firstStep(wanted) && matcherFor(end).fits(wanted))
  );
}
