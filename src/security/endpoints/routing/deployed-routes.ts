// Puts a route into its container: behind the filters that match it, and below its application's context path.
import { fileOf } from '../../../code/model/file-model';
import type { Framework } from '../../rules/endpoint-schema';
import type { Machine } from '../evaluator/machine';
import { asAnt, matchesAnt } from './ant-paths';
import { marksOfHandler } from './marks';
import { joinPath } from './paths';
import { isIdle, type Registration } from './registrations';
import { isLive, type Routers, type Step } from './router';
import type { ServedRoute } from './served-routes';

export interface DeployedRoute extends ServedRoute {
  /** What its container's patterns are matched with. */
  localPath: string;
  /** The file that says which application it belongs to. */
  home: string;
}

/** Whether the first one's policies and filters hold for the routes of the second. */
export function isAround({ container }: Framework, served: Framework): boolean {
  return container === undefined || container === served.container;
}

export function deployed(machine: Machine, routers: Routers, route: ServedRoute): DeployedRoute {
  const { applications, registrations } = routers;
  const { framework, handler, path } = route;
  const own = handler.value.kind === 'function' ? handler.value : undefined;
  const home = fileOf((own?.self?.kind === 'object' && own.self.type) || route.site);
  const localPath = framework.servedAt ?? path;
  const context = applications
    .settings(home, framework.contextPaths)
    .reduce((base, part) => joinPath(base, part, '/'), '/')
    .replace(/\/$/, '');
  const filters = registrations.all.flatMap((one): Step[] => {
    const { rule, value, site } = one;
    const isOver = rule.ownRoutes ? one.framework === framework : isAround(one.framework, framework);
    if (!value || rule.serves || one.isOff || !isOver || !isLive(one) || isIdle(machine, one)) {
      return [];
    }
    const isBound = (name: string): boolean =>
      Object.values(marksOfHandler(machine, handler)).some((marks) =>
        marks.some(({ call }) => call.name === name),
      );
    const truths = [
      applications.reaches(one.file, home),
      holdsFor(one, localPath),
      (one.marks ?? []).every(isBound),
    ];
    // It runs in one chain, and it was not worked out whether that is the route's.
    const isInDoubt =
      rule.inChain &&
      routers.policies.chains.some(
        (chain) =>
          isLive(chain) &&
          chain.scope &&
          (chain.solo === one.solo ||
            matchesAnt(
              chain.scope.map((target) => target.path),
              localPath,
            ) !== false),
      );
    return truths.includes(false)
      ? []
      : [
          {
            value,
            kind: rule.global ? 'global' : 'middleware',
            site,
            framework: one.framework,
            calling: rule.calling ?? one.framework.middleware,
            isUnsure: one.isUnsure || isInDoubt || truths.includes(undefined),
            base: context,
          },
        ];
  });
  const fault = applications.deployment?.faults.find(
    ({ file }) => applications.reaches(file, home) !== false,
  );
  return {
    ...route,
    home,
    localPath,
    path: context === '' ? path : joinPath(context, path, '/'),
    steps: [...filters, ...route.steps],
    handler: fault ? { ...handler, doubt: `${fault.file} was not read: ${fault.reason}` } : handler,
  };
}

function holdsFor({ rule: { syntax }, paths, except }: Registration, path: string): boolean | undefined {
  const [isIn, isOut] = [paths ?? ['/**'], except].map((patterns) =>
    matchesAnt(
      patterns.map((pattern) => asAnt(pattern, syntax)),
      path,
    ),
  );
  return isIn === false || isOut ? false : isOut === false ? isIn : undefined;
}
