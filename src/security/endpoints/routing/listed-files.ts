// The files that one file lists as routes, each with its path and the layouts around it.
import { posix } from 'node:path';
import { AND } from '../../../code/model/sources';
import type { Framework } from '../../rules/endpoint-schema';
import { alternativesOf } from '../../rules/patterns';
import type { RuleOf } from '../book';
import type { Machine } from '../evaluator/machine';
import { textOf, type Value } from '../evaluator/values';
import type { Seeds } from '../facts';
import { callAtTopOf, exported, siteOfVariable } from './exports';
import { leavesOf } from './route-trees';
import type { Step } from './router';

export type FileSeed = Seeds['files'][number] & { steps?: Step[] };

/** A seed for each of the framework's rules that serve a method. */
export function listedBy(machine: Machine, seed: FileSeed): FileSeed[] {
  const framework = machine.book.frameworks[seed.framework];
  const { lists, exports = [] } = framework?.files[seed.rule] ?? {};
  if (!framework || !lists) {
    return [];
  }
  const filesAt = (names: readonly (string | undefined)[]): string[] =>
    names
      .flatMap((name) => (name ? posix.join(posix.dirname(seed.file), name) : []))
      .filter((file) => machine.program.role(file));
  const filesOf = (values: readonly Value[]): string[] => filesAt(values.map(textOf));
  const roots = alternativesOf(exports).map((name) => exported(machine, seed.file, name));
  return leavesOf(lists.tree, roots, callAtTopOf(machine, seed.file)).flatMap(
    ({ path, served, around, isLayout }) =>
      (isLayout ? [] : filesOf([served])).flatMap((file) => {
        const steps = stepsBefore(
          machine,
          framework,
          lists,
          filesAt(alternativesOf(lists.root)),
          filesOf(around),
          file,
        );
        return framework.files.flatMap(({ method }, rule) =>
          method ? { ...seed, file, path: `/${path.replace(/^\//, '')}`, rule, steps } : [],
        );
      }),
  );
}

function stepsBefore(
  machine: Machine,
  framework: Framework,
  { middleware, mayRunFirst }: NonNullable<RuleOf<'files'>['lists']>,
  roots: readonly string[],
  layouts: readonly string[],
  own: string,
): Step[] {
  const stepsOf = (file: string, name: string): Step[] => {
    const variable = machine.resolution.exportOf(file + AND + name);
    const site = variable === undefined ? undefined : siteOfVariable(machine, file, variable);
    return site === undefined
      ? []
      : [
          {
            value: exported(machine, file, name),
            kind: 'middleware',
            site,
            framework,
            calling: framework.middleware,
          },
        ];
  };
  return [
    ...[...roots, ...layouts, own].flatMap((file) =>
      alternativesOf(middleware).flatMap((name) => stepsOf(file, name)),
    ),
    // A client can ask for a route's data without that of its layouts.
    ...layouts
      .flatMap((file) => stepsOf(file, mayRunFirst))
      .map((step): Step => ({ ...step, isUnsure: true, appliesTo: ({ method }) => method === 'GET' })),
  ];
}
