import type { CodeText, Fragment } from '../../code/conventions/code-text';
import {
  joinPaths,
  methodNamed,
  methodsIn,
  type RouteFacts,
  type RouteReader,
} from '../../code/conventions/route-facts';

const DECORATOR = /^[ \t]*@(?:\w+\.)*(\w+)\.(route|api_route|get|post|put|patch|delete|head|options)\(/gm;
const ADDED = /\b(\w+)\.(add_url_rule|add_api_route)\(/g;
const CREATED = /\b(\w+)\s*(?::\s*\w+\s*)?=\s*(?:\w+\.)?(?:Blueprint|APIRouter)\(/g;
const MOUNTED = /\b(\w+)\.(register_blueprint|include_router)\(/g;
const DJANGO_PATH = /(?<![\w.])(?:path|re_path|url)\(/g;
const DJANGO_ROUTER = 'urlpatterns';

/** Flask, FastAPI and Django. */
export const pythonRoutes: RouteReader = {
  sign: /@[\w.]+\.(route|api_route|get|post|put|patch|delete|head|options)\(|add_url_rule|add_api_route|Blueprint\(|APIRouter\(|register_blueprint|include_router|urlpatterns/,
  read(code) {
    const facts: RouteFacts = { routes: declaredRoutes(code), mounts: [], prefixes: new Map() };
    const prefixIn = (args: Fragment[]): string | undefined =>
      code.stringOf(code.named(args, 'url_prefix', 'prefix'));
    for (const { match, args } of code.calls(CREATED)) {
      facts.prefixes.set(match[1] ?? '', prefixIn(args) ?? '');
    }
    for (const { match, args } of code.calls(MOUNTED)) {
      const [, parent = '', how] = match;
      const prefix = prefixIn(args);
      const replacesPrefix = how === 'register_blueprint' && prefix !== undefined;
      facts.mounts.push(
        ...args.slice(0, 1).map((child) => ({ parent, prefix: prefix ?? '', child, replacesPrefix })),
      );
    }
    if (code.bare.includes(DJANGO_ROUTER)) {
      addDjangoRoutes(code, facts);
    }
    return facts;
  },
};

function declaredRoutes(code: CodeText): RouteFacts['routes'] {
  return [...code.calls(DECORATOR), ...code.calls(ADDED)].flatMap(({ match, args }) => {
    const [, router = '', name = ''] = match;
    const path = code.stringOf(code.named(args, 'rule', 'path') ?? args[0]);
    // This also keeps out `@mock.patch('module.name')`.
    if (path === undefined || !/^(\/|$|\$\{[A-Z])/.test(path)) {
      return [];
    }
    const methods = methodsIn(code.named(args, 'methods')?.text, methodNamed(name) ?? 'GET');
    return methods.map((method) => ({ router, method, path, offset: match.index }));
  });
}

function addDjangoRoutes(code: CodeText, facts: RouteFacts): void {
  let around: { prefix: string; end: number }[] = [];
  for (const { match, args, end } of code.calls(DJANGO_PATH)) {
    const [pattern, view] = args;
    const own = code.stringOf(pattern)?.replace(/^\^|\$$/g, '');
    if (own === undefined || !view) {
      continue;
    }
    around = around.filter((outer) => outer.end > match.index);
    const path = joinPaths(around.at(-1)?.prefix ?? '', own);
    if (view.text.startsWith('include(')) {
      around.push({ prefix: path, end });
      const included = code.itemsOf({ text: '(', start: view.start + 'include'.length });
      const children = included[0]?.text.startsWith('(') ? code.itemsOf(included[0]) : included;
      facts.mounts.push(
        ...children
          .slice(0, 1)
          .map((child) => ({ parent: DJANGO_ROUTER, prefix: path, child, fileEnding: fileNamedBy(child) })),
      );
    } else {
      facts.routes.push({ router: DJANGO_ROUTER, method: 'ANY', path, offset: match.index });
    }
  }
}

/** `include` takes a module's name as well as its routes. */
function fileNamedBy({ text }: Fragment): string | undefined {
  const [, module] = /^['"]([\w.]+)['"]$/.exec(text) ?? [];
  return module && `/${module.replaceAll('.', '/')}.py`;
}
