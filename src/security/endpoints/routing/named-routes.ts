// Functions that a client calls by their own names, such as server actions.
import { posix } from 'node:path';
import type { FileModel } from '../../../code/model/file-model';
import { lastStepsOf, matchesAny } from '../../rules/patterns';
import type { EndpointBook } from '../book';
import { lastName } from '../evaluator/expressions';
import type { Machine } from '../evaluator/machine';
import { nameInId, principal } from '../evaluator/values';
import { fromReferent } from '../evaluator/variables';
import { siteOfFunction, siteOfVariable } from './exports';
import { addTo, type Routers } from './router';

export interface Named {
  /** Positions, as in seeds. */
  framework: number;
  rule: number;
  name: string;
  /** Missing where it is the value of the variable of that name. */
  id?: string;
}

export function namedIn({ functions, declarations }: FileModel, { frameworks }: EndpointBook): Named[] {
  const withDirective = (directive: string | undefined): Pick<Named, 'name' | 'id'>[] =>
    [...functions.values()]
      .filter(
        ({ definition }) => directive && definition.annotations?.some((one) => lastName(one) === directive),
      )
      .map(({ id, callees: [callee], definition }) => {
        // A lowerer gives an export that a wrapper made a function that only calls it.
        const isCaller = callee !== undefined && nameInId(id) === '' && !/\|.*\//.test(id);
        return isCaller ? { name: callee } : { name: nameInId(id) || definition.name || 'action', id };
      });
  const madeBy = (steps: readonly string[]): Pick<Named, 'name'>[] =>
    [...declarations].flatMap(([name, { value }]) =>
      value?.kind === 'call' && steps.includes(lastName(value.callee) ?? '') ? { name } : [],
    );
  return frameworks.flatMap(({ named }, framework) =>
    named.flatMap((own, rule) =>
      [...withDirective(own.directive), ...madeBy(lastStepsOf(own.madeBy ?? []))].map((one) => ({
        ...one,
        framework,
        rule,
      })),
    ),
  );
}

export function addNamed(machine: Machine, routers: Routers, file: string, named: Named): void {
  const { name, id } = named;
  const framework = machine.book.frameworks[named.framework];
  const rule = framework?.named[named.rule];
  const kind = rule && machine.book.routerNamed(rule.on);
  if (!framework || !rule || !kind) {
    return;
  }
  const value = principal(
    id === undefined
      ? fromReferent(machine, file, machine.resolution.name(file, name, false))
      : { kind: 'function', id },
  );
  const { made, router: child } = value.kind === 'object' ? value : {};
  if (rule.madeBy && !matchesAny(rule.madeBy, made?.names ?? [])) {
    return;
  }
  const router = routers.only(kind, `${rule.on} ${file}`);
  const stem = posix.parse(file.replace(/\/index\.\w+$/, '')).name;
  const paths = [rule.afterFile ? stem + framework.separator + name : name];
  if (child) {
    addTo(machine, router, { type: 'mount', paths, child, steps: [] });
    return;
  }
  const site = id === undefined ? siteOfVariable(machine, file, name) : siteOfFunction(machine, id);
  addTo(machine, router, {
    type: 'route',
    paths,
    methods: rule.method === undefined ? undefined : [rule.method],
    kind: framework.kind,
    site,
    steps: [],
    handler: { value, kind: 'check', site, framework, calling: rule.calling ?? framework.handler },
  });
}
