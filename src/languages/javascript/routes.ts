import type { CallSite, CodeText, Fragment } from '../../code/conventions/code-text';
import {
  joinPaths,
  methodNamed,
  methodsIn,
  type RouteFacts,
  type RouteReader,
} from '../../code/conventions/route-facts';

const CREATED =
  /(?<![\w$])([\w$]+)\s*(?::\s*[\w.]+\s*)?=\s*(?:await\s+|new\s+)?(?:express|[fF]astify|Koa|Hono|(?:\w+\.|require\([^()]*\)\.)?\w*Router)\s*\(/g;
const TYPED = /(?<![\w$])([\w$]+)\s*:\s*(?:express\.)?(?:Application|Express|Router|FastifyInstance)\b/g;
const CLIENT =
  /(?<![\w$])([\w$]+)\s*=\s*(?:await\s+)?(?:new\s+(?:Map|\w*Client)|axios|got|ky|supertest|request)\b/g;
const RECEIVER =
  /(?<![\w$])([\w$]+)(?=\s*\.\s*(?:get|post|put|patch|delete|head|options|all|route|use|register|prefix)\s*[(<])/g;
const ROUTER_NAME = /^(app|router|routes?|server|fastify)$|[a-z](App|Router|Routes)$/;
const HANDLER =
  /^(async\s*)?(function\s*\w*\s*)?\(\s*(_?(req|request)\b[^,()]*,\s*_?(res|response|reply)|ctx)\b/;
const NEST_DECORATOR = /@(Controller|Get|Post|Put|Patch|Delete|Head|Options|All)\s*\(/g;
const MODULE = /\b(import|require|export|exports)\b/;
const INLINE_FUNCTION = /^(async\b|function\b|\(|\w+\s*=>)/;

/** Express, Koa, Fastify, Hono and NestJS. */
export const javascriptRoutes: RouteReader = {
  sign: /\.(get|post|put|patch|delete|head|options|all|route|use|register)\s*[(<]|@Controller\(/,
  read(code) {
    // A snippet that neither imports nor exports cannot reach a server.
    if (!MODULE.test(code.bare)) {
      return { routes: [], mounts: [], prefixes: new Map() };
    }
    const facts: RouteFacts = { routes: nestRoutes(code), mounts: [], prefixes: new Map() };
    const routers = new Set([...code.bare.matchAll(TYPED)].map(([, name]) => name));
    for (const { match, args } of code.calls(CREATED)) {
      const [, name = ''] = match;
      routers.add(name);
      facts.prefixes.set(name, code.stringOf(code.named(code.itemsOf(args[0]), 'prefix')) ?? '');
    }
    const clients = new Set([...code.bare.matchAll(CLIENT)].map(([, name]) => name));
    for (const { 0: router, index } of code.bare.matchAll(RECEIVER)) {
      const isRouter = routers.has(router) || (ROUTER_NAME.test(router) && !clients.has(router));
      readChain(code, facts, { router, isRouter }, code.chainAt(index + router.length));
    }
    return withInlinePlugins(facts);
  },
};

interface Receiver {
  router: string;
  /** Otherwise only a call whose handler takes a request and a response is a route. */
  isRouter: boolean;
}

function readChain(
  code: CodeText,
  facts: RouteFacts,
  { router, isRouter }: Receiver,
  chain: CallSite[],
): void {
  let chainedPaths: string[] | undefined;
  for (const { match, args } of chain) {
    const [whole, name = ''] = match;
    const add = (methods: string[], paths: string[]): void => {
      const offset = match.index + whole.indexOf(name);
      facts.routes.push(
        ...methods.flatMap((method) => paths.map((path) => ({ router, method, path, offset }))),
      );
    };
    const [first, second] = args;
    const method = methodNamed(name);
    if (method && chainedPaths) {
      add([method], chainedPaths);
    } else if (method && second && (isRouter || HANDLER.test(args.at(-1)?.text ?? ''))) {
      // Koa lets a route's name come before its path.
      const paths = pathsIn(code, first);
      add(
        [method],
        paths.length === 0 && args.length > 2 && /^['"]/.test(second.text) ? pathsIn(code, second) : paths,
      );
    } else if (name === 'route' && first?.text.startsWith('{')) {
      const options = code.itemsOf(first);
      const methods = code.named(options, 'method');
      add(methodsIn(methods?.text, 'ANY'), methods ? pathsIn(code, code.named(options, 'url', 'path')) : []);
    } else if (isRouter && name === 'route' && !second) {
      chainedPaths = pathsIn(code, first);
    } else if (isRouter && name === 'prefix') {
      facts.prefixes.set(router, code.stringOf(first) ?? '');
    } else if (isRouter && first && ['use', 'route', 'register'].includes(name)) {
      facts.mounts.push(...mountsOf(code, name, first, args).map((mount) => ({ ...mount, parent: router })));
    }
  }
}

function mountsOf(
  code: CodeText,
  name: string,
  first: Fragment,
  args: Fragment[],
): { prefix: string; child: Fragment }[] {
  if (name === 'register') {
    return [{ prefix: code.stringOf(code.named(code.itemsOf(args[1]), 'prefix')) ?? '', child: first }];
  }
  // In `use(auth, router)` the first name is a middleware, and in `use(API_PATH, router)` a path.
  const prefixes =
    args.length > 1 ? pathsIn(code, first).filter((path) => !/^\$\{[a-z]\w*\}$/.test(path)) : [];
  return prefixes.length > 0
    ? prefixes.flatMap((prefix) => args.slice(1).map((child) => ({ prefix, child })))
    : args.map((child) => ({ prefix: '', child }));
}

function pathsIn(code: CodeText, fragment: Fragment | undefined): string[] {
  const items = fragment?.text.startsWith('{') ? [] : code.itemsOf(fragment);
  return items.flatMap((item) => code.stringOf(item) ?? []).filter((path) => /^([/*]|\$\{)/.test(path));
}

/** Fastify: routes inside `register(function (scope) { … }, { prefix })`. */
function withInlinePlugins(facts: RouteFacts): RouteFacts {
  const plugins = facts.mounts.filter(({ child }) => INLINE_FUNCTION.test(child.text));
  const routes = facts.routes.map((route) => {
    const around = plugins.filter(
      ({ child }) => child.start <= route.offset && route.offset < child.start + child.text.length,
    );
    // Under a prefix, `/` is the prefix itself.
    const parts = [...around.map(({ prefix }) => prefix), route.path].filter((part) => part !== '/');
    const path = parts.length > 0 ? joinPaths(...parts) : '';
    return { ...route, router: around[0]?.parent ?? route.router, path };
  });
  return { ...facts, routes, mounts: facts.mounts.filter((mount) => !plugins.includes(mount)) };
}

function nestRoutes(code: CodeText): RouteFacts['routes'] {
  const routes: RouteFacts['routes'] = [];
  let prefixes: string[] = [];
  for (const { match, args } of code.calls(NEST_DECORATOR)) {
    const [first] = args;
    const given = first?.text.startsWith('{') ? code.named(code.itemsOf(first), 'path') : first;
    const paths = given ? code.itemsOf(given).flatMap((item) => code.stringOf(item) ?? []) : [''];
    const method = methodNamed(match[1] ?? '');
    if (method) {
      const joined = prefixes.flatMap((prefix) => paths.map((path) => joinPaths(prefix, path)));
      routes.push(...joined.map((path) => ({ router: '', method, path, offset: match.index })));
    } else {
      prefixes = paths;
    }
  }
  return routes;
}
