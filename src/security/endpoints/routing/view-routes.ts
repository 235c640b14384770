// Turns a route whose handler is a class into one for each of its actions.
import type { RuleOf } from '../book';
import { shown, valuesAt } from '../evaluator/operands';
import { type Call, NOTHING } from '../evaluator/values';
import { joinPath, verbIn, verbsIn } from './paths';
import type { Route, Step } from './router';
import { type Action, actionsOf, attributesOf, markedVerbs, viewIn } from './views';

const MAX_NESTING = 3;

export function routesOfView(route: Route, rule: RuleOf<'routes'>, call: Call, depth = 0): Route[] {
  const { machine } = call.frame;
  const { handler } = route;
  const { framework } = handler;
  const views = framework.views.find(({ name }) => name === rule.view);
  const view = views && viewIn(handler.value);
  if (!views || !view) {
    return [
      { ...route, methods: (views && markedVerbs(machine, framework, handler.value)) ?? route.methods },
    ];
  }
  const found = actionsOf(machine, view, views, framework, valuesAt(call, rule.suffix).flatMap(shown)[0]);
  const whole: Action = {
    name: '',
    path: '',
    methods: undefined,
    kind: undefined,
    handler: view.instance ?? NOTHING,
  };
  const isOfOnePath = views.actions.every(({ path }) => path === '');
  const allowed =
    verbsIn(valuesAt(call, rule.methods)) ??
    verbsIn(verbIn(call.name) ? [{ kind: 'constant', value: call.name }] : []);
  const wrappers = view.wrappers.map((value): Step => {
    const isLibrary = value.kind !== 'function';
    return {
      ...handler,
      value,
      kind: 'wrapper',
      calling: isLibrary ? { ...handler.calling, wraps: true } : handler.calling,
    };
  });
  const members =
    views.nests && depth < MAX_NESTING
      ? [...attributesOf(machine, view).keywords, ...(view.instance?.fields ?? [])]
      : [];
  const nested = members.flatMap(([name, value]) => {
    const paths = route.paths.map((path) => joinPath(path, name, framework.separator));
    return viewIn(value)?.instance
      ? routesOfView({ ...route, paths, handler: { ...handler, value } }, rule, call, depth + 1)
      : [];
  });
  const own = (found.length === 0 && isOfOnePath ? [whole] : found).map((action) => ({
    ...route,
    paths: route.paths.map((path) => joinPath(path, action.path, framework.separator) + (rule.ending ?? '')),
    methods: action.methods?.filter((method) => allowed?.includes(method) ?? true) ?? route.methods,
    kind: action.kind ?? route.kind,
    site: action.site ?? route.site,
    steps: [...route.steps, ...wrappers],
    handler: {
      ...handler,
      value: action.handler,
      view: { type: view.type, made: view.made, action: action.name },
    },
  }));
  return [...own, ...nested];
}
