// Follows routers from each application down, to give every route its full path and all that stands before it.
import type { Framework } from '../../rules/endpoint-schema';
import { type Branch, isWithin } from '../evaluator/machine';
import { covers, joinPath } from './paths';
import { isAmong } from './route-patterns';
import { type Entry, isLive, type LeadingVersion, type Route, type Router, type Step } from './router';

export interface ServedRoute extends Pick<Route, 'kind' | 'site' | 'handler' | 'rpc'> {
  framework: Framework;
  method: string;
  path: string;
  group: string;
  /** See `Router`. */
  outerPath: string | undefined;
  /** In the order that a request meets them. */
  steps: Step[];
  /** Its router was not seen to be part of an application. */
  isDetached: boolean;
}

interface Use {
  /** Each is a full path that a route's must start with. */
  paths: readonly string[] | undefined;
  isExact?: boolean;
  steps: readonly Step[];
  branch: Branch | undefined;
  base: string;
}

interface Position {
  base: string;
  /** The start of the path that a nested router does not see, and whether requests for a path come this way. */
  stripped?: string;
  admits?: (path: string) => boolean;
  uses: Use[];
  /** The conditions under which the routers on the way were mounted. */
  branches: (Branch | undefined)[];
  way: Router[];
  methods: readonly string[] | undefined;
  leading?: LeadingVersion;
  /** Where a request goes from one route on to the next: those so far, by their paths. */
  earlier: Map<string, { route: ServedRoute; steps: Step[] }[]>;
}

/** Routers that are each mounted twice in the next multiply. */
const MAX_VISITS = 100_000;
const WILDCARDS = '*';

/** `isCut` says that there are more. */
export function servedRoutes(routers: readonly Router[]): { routes: ServedRoute[]; isCut: boolean } {
  const routes = new Set<ServedRoute>();
  const seen = new Set<Router>();
  let visits = 0;

  const visit = (router: Router, at: Position, replacesPrefix = false): void => {
    seen.add(router);
    const { order } = router.rule;
    const { separator } = router.framework;
    const live = router.entries.filter(isLive);
    const entries =
      order === 'any' ? live.toSorted((a, b) => Number(b.type === 'use') - Number(a.type === 'use')) : live;
    for (const prefix of at.way.includes(router) ? [] : replacesPrefix ? [''] : router.prefixes) {
      const base = joinPath(at.base, prefix, separator);
      const uses = order === 'sequence' ? at.uses : [...at.uses];
      const here = { ...at, base, uses, way: [...at.way, router], methods: router.methods ?? at.methods };
      for (const entry of entries.filter(() => ++visits < MAX_VISITS)) {
        const paths = entry.paths?.map((path) => joinPath(base, path, separator));
        if (entry.type === 'use') {
          uses.push({
            paths: paths ?? (order === 'sequence' ? [base] : undefined),
            isExact: entry.isExact && paths !== undefined,
            steps: entry.steps,
            branch: entry.branch,
            base,
          });
        } else if (entry.type === 'route') {
          addRoutes(routes, router, entry, here);
        } else {
          for (const path of paths ?? []) {
            const own =
              entry.steps.length > 0
                ? [...uses, { paths: undefined, steps: entry.steps, branch: entry.branch, base: path }]
                : uses;
            visit(
              entry.child,
              {
                ...here,
                base: path,
                leading: { ...here.leading, ...entry.child.leading, ...entry.leading },
                uses: own,
                branches: [...at.branches, entry.branch],
                ...nestedAt(entry, path, here, live),
              },
              entry.replacesPrefix,
            );
          }
        }
      }
    }
  };

  const mounted = new Set(
    routers.flatMap(({ entries }) =>
      entries.flatMap((entry) => (entry.type === 'mount' && isLive(entry) ? entry.child : [])),
    ),
  );
  // The second round is for routers that only mount each other.
  for (const router of [...routers.filter((one) => !mounted.has(one)), ...routers]) {
    if (!seen.has(router)) {
      visit(router, {
        base: '',
        leading: router.leading,
        uses: [],
        branches: [],
        way: [],
        methods: undefined,
        earlier: new Map(),
      });
    }
  }
  return { routes: [...routes], isCut: visits >= MAX_VISITS };
}

/** What all paths that match a pattern start with. */
function fixedStart(pattern: string): string {
  return pattern.replace(/[*{:$].*/, '');
}

/** Of several nested routers, the one whose pattern says most gets a request. */
function nestedAt(entry: Entry, path: string, at: Position, beside: readonly Entry[]): Partial<Position> {
  if (entry.type !== 'mount' || !entry.nests) {
    return {};
  }
  const { stripped = '', admits } = at;
  if (entry.nests === 'strips') {
    return { stripped: path };
  }
  const start = fixedStart(path);
  const longer = beside
    .flatMap((other) => (other.type === 'mount' && other.nests ? other.paths : []))
    .map((other) => fixedStart(joinPath(at.base, other, '/')))
    .filter((other) => other.length > Math.max(1, start.length));
  return {
    base: stripped,
    admits: (own) =>
      (`${own}/`.startsWith(start) || own.startsWith('$')) &&
      !longer.some((other) => own.startsWith(other)) &&
      (admits?.(own) ?? true),
  };
}

function addRoutes(
  routes: Set<ServedRoute>,
  router: Router,
  entry: Extract<Entry, { type: 'route' }>,
  at: Position,
): void {
  const { framework, rule } = router;
  const [root = router] = at.way;
  const { kind, site, handler, rpc } = entry;
  const version = router.versionPrefix === undefined ? undefined : (entry.version ?? router.version);
  const versionStep = version === undefined || /neutral/i.test(version) ? '' : router.versionPrefix + version;
  const { version: first, prefix = framework.leadingVersion?.usualPrefix } = {
    ...at.leading,
    ...entry.leading,
  };
  const start = first === undefined ? at.base : joinPath(prefix + first, at.base, '/');
  for (const own of entry.paths) {
    const isUnprefixed = isAmong({ path: own, method: entry.methods?.[0] ?? 'ANY' }, router.unprefixed ?? []);
    const base = entry.isNamed ? '' : joinPath(isUnprefixed ? '' : start, versionStep, framework.separator);
    const joined = joinPath(base, own === '/' && !framework.keepsSlash ? '' : own, framework.separator);
    const path =
      framework.separator === '/' && !entry.isNamed && !/^(\/|\*|\$\{)/.test(joined) ? `/${joined}` : joined;
    const isDetached = Boolean(root.isDetached) || !root.rule.root;
    // Such a call is more likely a helper's, or no route at all.
    if (path === '' || (root.isDetached && /^(\$\{[^}]*\}|\/)*$/.test(path) && path !== '/')) {
      continue;
    }
    if (at.admits?.(path) === false) {
      continue;
    }
    const before = at.uses
      .filter(
        ({ paths, isExact }) =>
          !paths || paths.some((start) => covers(start, path, !isExact || start.endsWith('*'))),
      )
      .flatMap(({ steps, branch, base: mountPath }) => {
        const isSure = [...at.branches, entry.branch].some((inner) => isWithin(inner, branch));
        return steps.map((step) => ({ ...step, base: mountPath, isUnsure: step.isUnsure || !isSure }));
      });
    for (const method of entry.methods ?? at.methods ?? ['ANY']) {
      const group = entry.group ?? groupOf(at.way.findLast(({ isCopy }) => !isCopy) ?? router).site;
      const route = {
        framework,
        kind,
        site,
        handler,
        rpc,
        method,
        path,
        group,
        outerPath: root.outerPath,
        isDetached,
        steps: [...before, ...entry.steps],
      };
      if (rule.order === 'sequence') {
        carry(routes, route, at.earlier, before.length);
      }
      routes.add(route);
    }
  }
}

/** A router that only holds one route's path or guards is no group of its own. */
function groupOf(router: Router): Router {
  return router.parent &&
    (router.name !== router.parent.name || router.entries.filter(({ type }) => type !== 'use').length < 2)
    ? groupOf(router.parent)
    : router;
}

/** An earlier route for the same requests is middleware of the later one. */
function carry(
  routes: Set<ServedRoute>,
  route: ServedRoute,
  earlier: Position['earlier'],
  position: number,
): void {
  const { method, path, handler, framework } = route;
  const steps: Step[] = [
    ...route.steps.slice(position),
    { ...handler, kind: 'middleware', isCarried: true, calling: framework.middleware },
  ];
  const key = path.includes('*') ? WILDCARDS : path;
  const before = [...new Set([WILDCARDS, key])]
    .flatMap((one) => earlier.get(one) ?? [])
    .filter(
      ({ route: other }) =>
        (other.method === method || other.method === 'ANY') && covers(other.path, path, false),
    );
  route.steps.splice(position, 0, ...before.flatMap((other) => other.steps));
  for (const other of before) {
    routes.delete(other.route);
  }
  earlier.set(key, [...(earlier.get(key) ?? []), { route, steps }]);
}
