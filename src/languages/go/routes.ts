import type { CallSite, CodeText } from '../../code/conventions/code-text';
import {
  joinPaths,
  methodNamed,
  methodsIn,
  type RouteFacts,
  type RouteReader,
} from '../../code/conventions/route-facts';

const RECEIVER =
  /\b(?:(\w+)\s*:?=\s*(?:\w+\.)*)?(\w+)(?=\.(?:Group|Route|PathPrefix|Handle|HandleFunc|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any|Get|Post|Put|Patch|Delete)\()/g;
/** Chi and Fiber name their methods as clients and maps do, so those names count only where they are imported. */
const MIXED_CASE_ROUTER = /"github\.com\/(go-chi|gofiber)\//;

/** net/http, Gin, Echo, Chi and Gorilla. */
export const goRoutes: RouteReader = {
  sign: /\.(Handle|HandleFunc|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any)\(|go-chi|gofiber/,
  read(code) {
    const routes: RouteFacts['routes'] = [];
    const hasMixedCase = MIXED_CASE_ROUTER.test(code.text);
    let groups: { name: string; prefix: string; end: number }[] = [];
    for (const { 0: whole, 1: assigned, 2: router = '', index } of code.bare.matchAll(RECEIVER)) {
      groups = groups.filter(({ end }) => end > index);
      let prefix = groups.findLast(({ name }) => name === router)?.prefix ?? '';
      const chain = code.chainAt(index + whole.length);
      for (const call of chain) {
        const [, name = ''] = call.match;
        if (['Group', 'Route', 'PathPrefix'].includes(name)) {
          prefix = joinPaths(
            prefix,
            call.args[0]?.text.startsWith('func') ? '' : (code.stringOf(call.args[0]) ?? ''),
          );
          const parameter =
            name === 'Route' ? /^func\s*\((\w+)/.exec(call.args[1]?.text ?? '')?.[1] : undefined;
          if (parameter) {
            groups.push({ name: parameter, prefix, end: call.end });
          } else if (assigned) {
            groups.push({ name: assigned, prefix, end: endOfFunction(code, index) });
          }
        } else if (hasMixedCase || !/^(Get|Post|Put|Patch|Delete)$/.test(name)) {
          const found = routesOf(code, call, chain);
          routes.push(
            ...found.map(({ method, path }) => ({
              router: '',
              method,
              path: joinPaths(prefix, path),
              offset: index,
            })),
          );
        }
      }
    }
    return { routes, mounts: [], prefixes: new Map() };
  },
};

function routesOf(
  code: CodeText,
  { match, args }: CallSite,
  chain: CallSite[],
): { method: string; path: string }[] {
  const [, name = ''] = match;
  const isHandle = name === 'Handle' || name === 'HandleFunc';
  const methodComesFirst = isHandle && args.length > 2;
  const pattern = code.stringOf(args[methodComesFirst ? 1 : 0]);
  if (args.length < 2 || pattern === undefined || !(isHandle || methodNamed(name))) {
    return [];
  }
  // net/http's patterns may start with a method.
  const [, written, path = ''] = /^(?:([A-Z]+)\s+)?(.*)/.exec(pattern) ?? [];
  const listed = methodComesFirst
    ? args.slice(0, 1)
    : chain.find((call) => call.match[1] === 'Methods')?.args;
  const methods = methodsIn(listed?.map(({ text }) => text).join(), written ?? methodNamed(name) ?? 'ANY');
  const isKnown = /^(\/|$)/.test(path) || /^\$\{.*\//.test(path);
  return isKnown ? methods.map((method) => ({ method, path })) : [];
}

/** gofmt puts the brace that closes a function at the start of a line. */
function endOfFunction(code: CodeText, offset: number): number {
  const end = code.bare.indexOf('\n}', offset);
  return end === -1 ? code.bare.length : end;
}
