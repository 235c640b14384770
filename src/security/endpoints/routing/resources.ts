// Classes that stand for paths.
import { fileOf } from '../../../code/model/file-model';
import type { Framework } from '../../rules/endpoint-schema';
import { matchesAny } from '../../rules/patterns';
import type { Machine } from '../evaluator/machine';
import { valuesAt } from '../evaluator/operands';
import { constant, type Value } from '../evaluator/values';
import { marksOfClass } from './marks';
import { joinPath, pathsIn } from './paths';

/** Puts in the place of each such class its path, after that of the one that it has a field for. */
export function withResources(
  machine: Machine,
  { resources, separator }: Framework,
  values: readonly Value[],
): Value[] {
  const pathOf = (id: string, way: readonly string[]): string | undefined => {
    const mark =
      resources && marksOfClass(machine, id).find(({ call }) => matchesAny(resources.annotation, call.names));
    if (!mark || way.includes(id)) {
      return undefined;
    }
    const [outer = ''] = (machine.program.class(id)?.fields ?? []).flatMap(({ type }) => {
      const found = type && machine.hierarchy.typeIn(fileOf(id), id, type);
      return (found?.kind === 'class' && pathOf(found.id, [...way, id])) || [];
    });
    return joinPath(outer, pathsIn(valuesAt(mark.call, resources.path))[0] ?? '', separator);
  };
  return values.map((value) =>
    resources && value.kind === 'class' ? constant(pathOf(value.id, []) ?? '') : value,
  );
}
