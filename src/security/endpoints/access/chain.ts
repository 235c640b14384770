// Works out what stands in one route's way, as far as that needs no verdict.
import { type Machine, withinStack } from '../evaluator/machine';
import { methodOf } from '../evaluator/members';
import { type FunctionValue, flatten, force, nameOf, unknown } from '../evaluator/values';
import type { DeployedRoute } from '../routing/deployed-routes';
import type { Routers } from '../routing/router';
import { entryOf, type Request, runRequest } from '../walk/request';
import { verdictWithoutWalk } from './judge';
import { type Ruling, rulingsFor } from './policy-verdicts';
import { declaredSteps, innermost, type PlainStep, plainSteps, unforwarded } from './steps';
import type { Verdict } from './verdict';
import { viewSteps } from './view-steps';

export interface Stage {
  request: Request;
  /** It may or may not be skipped. */
  isUnsure: boolean;
  verdict: Verdict | undefined;
  /** The handler of an earlier route, which serves the request if it does not hand it on. */
  carried: FunctionValue | undefined;
}

export interface Chain {
  route: DeployedRoute;
  rulings: Ruling[];
  stages: Stage[];
  /** The handler's. */
  last?: Request & { handler: FunctionValue };
  isWhole: boolean;
}

export function chainOf(machine: Machine, routers: Routers, route: DeployedRoute): Chain {
  const chain: Chain = { route, rulings: rulingsFor(machine, routers, route), stages: [], isWhole: false };
  chain.isWhole =
    withinStack(() => Object.assign(chain, stagesOf(machine, route))) && machine.setupFuel.left > 0;
  return chain;
}

function stagesOf(machine: Machine, route: DeployedRoute): Pick<Chain, 'stages' | 'last'> {
  const { path, method } = route;
  // A list in the handler's place ends with the handler.
  const chain = flatten([route.handler.value]);
  const last: PlainStep = {
    ...route.handler,
    value: unforwarded(machine, force(chain.pop() ?? unknown())),
  };
  const entry = entryOf(machine, last);
  last.value = entry.kind === 'function' ? entry : last.value;
  const handler = innermost(last.value);
  const inList = {
    ...route.handler,
    value: { kind: 'list', items: chain },
    kind: 'middleware',
    calling: route.framework.middleware,
  } as const;
  const { outer, inner } = viewSteps(machine, route, handler);
  const steps = [
    ...outer,
    ...withoutRemoved([...route.steps, inList].flatMap((step) => plainSteps(machine, step))),
    ...inner,
    ...(handler ? declaredSteps(machine, route.handler, handler) : plainSteps(machine, last)),
  ];
  const about = { path, method, marks: steps.filter(({ kind }) => kind === 'annotation') };
  const served = { handler: route.handler, localPath: route.localPath };
  const stages = steps
    .filter((step) => runsFor(step, route))
    .flatMap((step) => inWayOf(route, step))
    .flatMap((step): Stage[] => {
      const request = { ...about, step, route: served };
      const skips = isSkipped(machine, request);
      return skips
        ? []
        : [
            {
              request: { ...request, path: (step.framework.kind === 'rpc' && route.rpc?.procedure) || path },
              isUnsure: skips === undefined,
              verdict: verdictWithoutWalk(machine, step, method),
              carried: step.isCarried ? innermost(step.value) : undefined,
            },
          ];
    });
  return { stages, last: handler && { ...about, step: last, handler } };
}

function withoutRemoved(steps: readonly PlainStep[]): PlainStep[] {
  const removed = new Set(steps.filter(({ isRemoval }) => isRemoval).map(({ value }) => nameOf(value)));
  return steps.filter(({ value }) => !removed.has(nameOf(value)));
}

/** Whether a filter says that it is not for this request. Undefined if that cannot be told. */
function isSkipped(machine: Machine, request: Request): boolean | undefined {
  const { value, calling } = request.step;
  const { skippedBy: method } = calling;
  const type = value.kind === 'object' ? value.type : undefined;
  if (method === undefined || type === undefined || !methodOf(machine, type, method)) {
    return false;
  }
  const may = (continues: 'by-true' | 'by-false'): boolean => {
    const step = {
      ...request.step,
      calling: { parameters: calling.parameters.slice(0, 1), method, continues },
    };
    return runRequest(machine, { ...request, step }, 'anyone').passes;
  };
  return may('by-true') && (may('by-false') ? undefined : true);
}

/** Where an interceptor has a method for streams, one that is a plain function has none. */
function runsFor({ streams, value, calling, framework }: PlainStep, { rpc }: DeployedRoute): boolean {
  const isUnary = value.kind === 'function' && calling === framework.streaming?.middleware;
  return !rpc || (streams ?? (isUnary ? false : rpc.streams)) === rpc.streams;
}

function inWayOf(route: DeployedRoute, step: PlainStep): PlainStep[] {
  const applies = step.appliesTo ? step.appliesTo(route, step.base ?? '') : true;
  return applies === false ? [] : [applies ? step : { ...step, isUnsure: true }];
}
