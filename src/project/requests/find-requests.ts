import { distinctBy, groupBy, remember } from '../../base/collections';
import { LineMap } from '../../base/line-map';
import { withoutComments } from '../../code/syntax/regions';
import { pacedFlatMap } from '../../platform/paced';
import { foldersAbove } from '../../platform/paths';
import type { ServedRequest } from '../../report/details/architecture';
import { fixedLength, patternOf } from '../../report/routes/notations';
import { wholeMatcher } from '../../report/routes/whole-match';
import { type Address, addressesIn } from './addresses';

export interface Route {
  kind: string;
  method: string;
  path: string;
  file: string;
  line: number;
}

/** A client often keeps it in its base address, and a gateway may add or strip it. */
const PREFIX = /^(?:\/(?:api|rest|v\d+|\$\{[^}]*\}|\{version[^}]*\}))+(?=\/)/;
const MAY_SEND =
  /fetch|axios|ajax|request|swr|http|ur[li]\b|action|endpoint|\/api\/|\b(?:get|post|put|patch|del|delete)[(<]/i;
/** `userServiceClient.getUser(` and `trpc.user.get`. */
const REMOTE_CALL =
  /\b(\w+?)(?:Service)?_?(?:[cC]lient|[sS]tub)\.(\w+?)(?:Async)?\(|\b(?:trpc\w*|api)((?:\.\w+){2,})/g;

/** Whether `findRequests` could find any in this file, whatever the routes. */
export function sendsRequests(path: string, text: string): boolean {
  return callsRemotely(text) || (MAY_SEND.test(text) && addressesIn(path, text).length > 0);
}

/** The places in `paths` that call one of the project's own endpoints. */
export async function findRequests(
  paths: readonly string[],
  textOf: (path: string) => string | undefined,
  routes: readonly Route[],
): Promise<ServedRequest[]> {
  const serverOf = await httpMatcher(routes.filter(({ kind }) => kind === 'http'));
  const procedures = groupBy(
    routes.filter(({ kind }) => kind === 'rpc'),
    ({ path }) => keyOf(path.split(/[./]/).slice(-2)),
  );
  const declaring = new Set(routes.map(({ file, line }) => `${file}:${line}`));
  return pacedFlatMap(paths, (from) => {
    const text = textOf(from) ?? '';
    const served = [
      ...(MAY_SEND.test(text) ? addressesIn(from, text) : []).map((address) => ({
        line: address.line,
        route: declaring.has(`${from}:${address.line}`) ? undefined : serverOf(address, from),
      })),
      ...(procedures.size > 0 ? remoteCalls(from, text, procedures) : []),
    ];
    const requests = served.flatMap(({ line, route }) =>
      route && route.file !== from
        ? [{ from, line, to: route.file, toLine: route.line, method: route.method, path: route.path }]
        : [],
    );
    return distinctBy(requests, ({ line, method, path }) => `${line} ${method} ${path}`);
  });
}

function callsRemotely(text: string): boolean {
  return /lient\.|tub\.|trpc|api\./.test(text) && text.search(REMOTE_CALL) !== -1;
}

function keyOf([service = '', procedure = '']: readonly string[]): string {
  return `${service.replace(/Service$/, '')}.${procedure}`.toLowerCase();
}

function remoteCalls(
  file: string,
  whole: string,
  procedures: ReadonlyMap<string, readonly Route[]>,
): { line: number; route: Route | undefined }[] {
  const text = callsRemotely(whole) ? withoutComments(file, whole) : '';
  const lines = new LineMap(text);
  return [...text.matchAll(REMOTE_CALL)].map(({ 1: service = '', 2: procedure = '', 3: chain, index }) => {
    const steps = chain?.split('.') ?? [service.replace(/^_/, ''), procedure];
    const [route] = steps.flatMap((_, at) => procedures.get(keyOf(steps.slice(at))) ?? []);
    return { line: lines.lineAt(index), route };
  });
}

/** Gives the most exact route that serves an address. One that takes every request says nothing of it. */
export async function httpMatcher(
  routes: readonly Route[],
): Promise<(address: Omit<Address, 'line'>, from?: string) => Route | undefined> {
  const known = await pacedFlatMap(routes, (route) => {
    const short = route.path.replace(PREFIX, '');
    const weight = fixedLength(short);
    return weight > 0 ? [{ route, short, prefix: route.path.slice(0, -short.length), weight }] : [];
  });
  const matchers = new Map<string, (path: string) => boolean>();
  const fits = (pattern: string, path: string): boolean => {
    const matches = remember(matchers, pattern, () => wholeMatcher(patternOf(pattern.replace(/\/$/, ''))));
    return matches(path.replace(/\/$/, ''));
  };
  return ({ method, path, isSent }, from = '') => {
    const short = path.replace(PREFIX, '');
    const prefix = path.slice(0, -short.length);
    const first = short.split(/[/:]/)[1] ?? '';
    const rank = ({ route, prefix: own, weight }: (typeof known)[number]): number =>
      (own === prefix ? 1000 : 0) + weight + (route.method === (method ?? 'GET') ? 0.5 : 0);
    // Of two applications with the same route, a caller means its own.
    const nearness = ({ file }: Route): number =>
      foldersAbove(file).filter((folder) => from.startsWith(folder)).length;
    const serving = known
      .filter(({ route }) => !method || route.method === method || route.method === 'ANY')
      .filter((each) => isSent || each.prefix === prefix)
      .filter((each) => each.short.includes(first) && fits(each.short, short))
      .sort((a, b) => rank(b) - rank(a) || nearness(b.route) - nearness(a.route))
      .map(({ route }) => route);
    const [best] = serving;
    const isOpen =
      !method && serving.some((other) => other.path === best?.path && other.method !== best.method);
    return best && isOpen ? { ...best, method: 'ANY' } : best;
  };
}
