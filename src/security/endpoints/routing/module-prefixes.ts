// The paths that modules are mounted at, which go before those of their controllers.
import { remember } from '../../../base/collections';
import { matchesAny } from '../../rules/patterns';
import type { Machine } from '../evaluator/machine';
import { heldAt } from '../evaluator/operands';
import { type Call, flatten } from '../evaluator/values';
import { marksOfClass } from './marks';
import { leavesOf } from './route-trees';

/** By the controller's class. */
export function modulePrefixes(machine: Machine, classes: readonly string[]): Map<string, string[]> {
  const prefixes = new Map<string, string[]>();
  for (const { annotation = [], modules } of machine.book.frameworks.flatMap(
    ({ controllers }) => controllers,
  )) {
    const declarationsOf = (type: string): Call[] =>
      marksOfClass(machine, type).flatMap(({ call }) => (matchesAny(annotation, call.names) ? call : []));
    const leaves = modules
      ? classes
          .flatMap(declarationsOf)
          .flatMap((call) => leavesOf(modules.tree, heldAt(call, modules.imports), call))
      : [];
    for (const { path, served } of leaves.filter((leaf) => leaf.path !== '')) {
      const declarations = served.kind === 'class' ? declarationsOf(served.id) : [];
      for (const controller of flatten(declarations.flatMap((call) => heldAt(call, modules?.controllers)))) {
        if (controller.kind === 'class') {
          remember(prefixes, controller.id, () => []).push(path);
        }
      }
    }
  }
  return prefixes;
}
