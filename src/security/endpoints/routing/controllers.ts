// Routes that annotations or the names of methods declare.
import { distinctBy } from '../../../base/collections';
import type { Framework } from '../../rules/endpoint-schema';
import { matchesAny } from '../../rules/patterns';
import type { RuleOf } from '../book';
import { type Machine, siteOf } from '../evaluator/machine';
import { methodOf } from '../evaluator/members';
import { valuesAt } from '../evaluator/operands';
import { nameInId, unknown } from '../evaluator/values';
import { type Mark, marksOfClass, marksOfFunction } from './marks';
import { joinPath, pathsIn, verbIn, verbsIn } from './paths';
import { addTo, type Route, type Routers } from './router';

type Rule = RuleOf<'controllers'>;

export function addController(machine: Machine, routers: Routers, id: string): void {
  const { book, hierarchy, program } = machine;
  const { annotations = [], bases = [] } = program.class(id) ?? {};
  for (const framework of annotations.length + bases.length > 0 ? book.frameworks : []) {
    for (const rule of framework.controllers) {
      const kind = book.routerNamed(rule.on);
      const isOne =
        (rule.annotation && annotations.length > 0 && isMarked(marksOfClass(machine, id), rule.annotation)) ||
        rule.named?.test(nameInId(id)) ||
        (rule.base && matchesAny(rule.base, hierarchy.lineage(id).libraries));
      if (kind && isOne) {
        for (const route of routesOf(machine, id, rule, framework)) {
          addTo(machine, routers.only(kind), { type: 'route', ...route });
        }
      }
    }
  }
}

function isMarked(marks: readonly Mark[], annotation: string | string[]): boolean {
  return marks.some(({ call }) => matchesAny(annotation, call.names));
}

/** From the first mark that gives any. */
function textsIn(marks: readonly Mark[], rules: Rule['paths']): string[] {
  const given = marks.flatMap(({ call }) =>
    rules
      .filter(({ annotation }) => matchesAny(annotation, call.names))
      .map(({ path }) => valuesAt(call, path).filter((value) => value.kind !== 'object' || value.isOpen)),
  );
  return pathsIn(given.find((values) => values.length > 0) ?? []);
}

function routesOf(machine: Machine, type: string, rule: Rule, framework: Framework): Route[] {
  const { hierarchy, program } = machine;
  const outer = marksOfClass(machine, type);
  const [, own] = rule.named?.exec(nameInId(type)) ?? [];
  const prefixes = own ? [own.charAt(0).toUpperCase() + own.slice(1)] : textsIn(outer, rule.paths);
  // A lowerer's own methods have a space in their names.
  const methods = hierarchy
    .lineage(type)
    .classes.flatMap((id) => hierarchy.methodsOf(id).filter(({ name }) => !name.includes(' ')));
  const routes = methods.flatMap(({ id, name, parameters, owner }): (Route & { key: string })[] => {
    const marks = marksOfFunction(machine, id);
    const served = owner === type ? id : (methodOf(machine, type, name, parameters)?.id ?? id);
    return rule.routes.flatMap((route) => {
      const { annotation } = route;
      const mark = annotation && marks.find(({ call }) => matchesAny(annotation, call.names));
      const definition =
        (annotation ? mark : true) && (route.name?.test(name) ?? true) && program.function(id)?.definition;
      if (!definition) {
        return [];
      }
      const site = mark ? mark.site : siteOf(machine.frameOf(id), definition);
      const verb = route.method ?? verbIn(mark ? mark.call.name : name);
      const value = { kind: 'function', id: served, self: unknown({ type }) } as const;
      return {
        key: `${served} ${verb}`,
        paths: prefixes.flatMap((prefix) =>
          (own
            ? [name.replace(/^[A-Z]+(?![a-z])|^./, (start) => start.toLowerCase())]
            : textsIn(marks, rule.paths)
          ).map((path) => joinPath(prefix, path, framework.separator)),
        ),
        methods:
          verbsIn(mark ? valuesAt(mark.call, route.methods) : []) ??
          (verb === undefined ? undefined : [verb]),
        kind: route.kind ?? framework.kind,
        site,
        steps: [],
        handler: { value, declaredBy: id, kind: 'check', site, framework, calling: framework.handler },
        version: textsIn([...marks, ...outer], rule.versions)[0] || undefined,
        group: type,
      };
    });
  });
  // An override's own annotation wins.
  return distinctBy(routes.reverse(), ({ key }) => key).reverse();
}
