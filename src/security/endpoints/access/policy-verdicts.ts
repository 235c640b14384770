// What the configurations that grant access by path say about one route.
import { groupBy } from '../../../base/collections';
import { matchesAny } from '../../rules/patterns';
import type { Machine } from '../evaluator/machine';
import { startOf } from '../places';
import { matchesAnt } from '../routing/ant-paths';
import { type DeployedRoute, isAround } from '../routing/deployed-routes';
import { marksOfHandler } from '../routing/marks';
import { verbIn } from '../routing/paths';
import type { Chain, Policy, Target } from '../routing/policies';
import { isLive, type Routers } from '../routing/router';

/** Without a `policy`, the route lies outside all that is configured. */
export interface Ruling {
  policy?: Policy;
  isUnclear?: boolean;
}

/** One for each library or descriptor that has a say. */
export function rulingsFor(machine: Machine, routers: Routers, route: DeployedRoute): Ruling[] {
  const { applications, policies } = routers;
  const matches = (targets: readonly Target[]): boolean | undefined => {
    const truths = targets.map((target) => isTargeted(machine, target, route));
    return truths.includes(true) || (truths.includes(undefined) ? undefined : false);
  };
  const chains = policies.chains.filter(
    (chain) => isLive(chain) && isAround(chain.framework, route.framework),
  );
  const configured = [...groupBy(chains, ({ framework }) => framework).values()].flatMap((ofLibrary) => {
    const outcomes = applications.of(route.home).map((application) => {
      const own = ofLibrary.filter(({ file }) => applications.of(file).includes(application));
      return own.length > 0 ? outcomesIn(own, matches) : [];
    });
    return outcomes.flat().length > 0
      ? agreed(outcomes.flatMap((some) => (some.length > 0 ? some : [undefined])))
      : [];
  });
  const constraints = (applications.deployment?.constraints ?? []).filter(
    ({ file }) => route.framework.container !== undefined && applications.reaches(file, route.home),
  );
  const described = [...groupBy(constraints, ({ file }) => file).values()].flatMap((ofFile) => {
    // The best path is picked first, and a method that it leaves out is not looked up elsewhere.
    const best = ofFile.find(({ path }) => matchesAnt([path], route.localPath) !== false);
    const own = ofFile
      .filter(({ path }) => path === best?.path)
      .map((one) => ({
        ...one,
        site: startOf(one.file),
        targets: [{ path: one.path, methods: one.methods }],
      }));
    const ruling = agreed(firstMatches(own, matches));
    return ruling.policy ? ruling : [];
  });
  return [...described, ...configured];
}

type Matches = (targets: readonly Target[]) => boolean | undefined;
type Outcome = Policy | undefined;

/** Every policy that may be the one that holds. */
function outcomesIn(chains: readonly Chain[], matches: Matches): Outcome[] {
  const outcomes: Outcome[] = [];
  for (const chain of chains.toSorted((a, b) => a.order - b.order || Number(!a.scope) - Number(!b.scope))) {
    const isIn = chain.scope ? matches(chain.scope) : true;
    // Of several chains for all requests, a profile or a condition picks one.
    const rivals = chain.scope ? [chain] : chains.filter(({ scope }) => !scope);
    outcomes.push(
      ...(isIn === false ? [] : rivals.flatMap(({ policies }) => firstMatches(policies, matches))),
    );
    if (isIn) {
      return outcomes;
    }
  }
  return [...outcomes, undefined];
}

function firstMatches(policies: readonly Policy[], matches: Matches): Outcome[] {
  const outcomes: Outcome[] = [];
  for (const policy of policies) {
    const isMatch = matches(policy.targets);
    outcomes.push(...(isMatch === false ? [] : [policy]));
    if (isMatch && !policy.isUnsure) {
      return outcomes;
    }
  }
  return [...outcomes, undefined];
}

/** Where all demand something, the least of it is sure. */
function agreed(outcomes: readonly Outcome[]): Ruling {
  const given = outcomes.filter((outcome) => outcome !== undefined);
  const grants = new Set(outcomes.map((outcome) => outcome?.grants ?? 'public'));
  const isUnclear = grants.has('unknown') || (grants.has('public') && grants.size > 1);
  return { policy: given.find((policy) => policy.grants === 'authenticated') ?? given[0], isUnclear };
}

function isTargeted(
  machine: Machine,
  { path, methods, gatheredIn }: Target,
  route: DeployedRoute,
): boolean | undefined {
  // A socket's handshake is a GET, and a query's request may be of any method.
  const method = route.kind === 'socket' ? 'GET' : verbIn(route.method);
  const isMethod =
    !methods ||
    (method === undefined ? methods.some((one) => one !== 'OPTIONS') && undefined : methods.includes(method));
  const isPath =
    gatheredIn === undefined ? matchesAnt([path], route.localPath) : isGathered(machine, gatheredIn, route);
  return isMethod === false || isPath === false ? false : isMethod && isPath;
}

/** The file looks for one of the handler's annotations, other than those that make it a handler. */
function isGathered(machine: Machine, file: string, { handler, framework }: DeployedRoute): boolean {
  const routing = framework.controllers.flatMap(({ annotation = [], paths }) => [
    annotation,
    ...paths.map((rule) => rule.annotation),
  ]);
  return Object.values(marksOfHandler(machine, handler))
    .flat()
    .some(
      ({ call }) =>
        !routing.some((pattern) => matchesAny(pattern, call.names)) &&
        machine.program.mentions(file, `${call.name}.class`),
    );
}
