// Paths that are declared as nested data: records, or the results of a library's helpers.
import { matchesAny } from '../../rules/patterns';
import type { RuleOf } from '../book';
import { heldAt, valuesAt } from '../evaluator/operands';
import { type Call, flatten, type Held, optionsOf, principal, type Value } from '../evaluator/values';
import { joinPath, pathsIn } from './paths';

type Tree = NonNullable<RuleOf<'files'>['lists']>['tree'];

const MAX_DEPTH = 12;
/** Branches that are each listed twice in the next multiply. */
const MAX_BRANCHES = 20_000;

export interface Leaf {
  path: string;
  served: Value;
  /** What the branches above it serve, outermost first. */
  around: Value[];
  /** It has no path of its own, and only stands around its children. */
  isLayout: boolean;
}

/** `like` lends its place to a record. What is no branch is served at its parent's path. */
export function leavesOf(tree: Tree, roots: readonly Held[], like: Call): Leaf[] {
  const leaves: Leaf[] = [];
  let count = 0;
  const visit = (items: readonly Held[], base: string, around: Value[], depth: number): void => {
    for (const value of depth < MAX_DEPTH ? flatten(flatten(items).flatMap(optionsOf)) : []) {
      const { made, fields } = value.kind === 'object' ? value : {};
      const rule = tree.find(({ call }) => (call ? made && matchesAny(call, made.names) : fields && !made));
      if (!rule || ++count > MAX_BRANCHES) {
        leaves.push(...(rule || depth === 0 ? [] : [{ path: base, served: value, around, isLayout: false }]));
        continue;
      }
      const call = made ?? { ...like, args: [], keywords: fields ?? new Map() };
      const served = heldAt(call, rule.serves).map(principal);
      const children = valuesAt(call, rule.children).filter(
        (child) => made === undefined || principal(child).kind === 'list' || isBranch(child),
      );
      for (const own of pathsIn(valuesAt(call, rule.path))) {
        const path = joinPath(base, own, '/');
        const isLayout = own === '' && children.length > 0;
        leaves.push(...served.map((one) => ({ path, served: one, around, isLayout })));
        visit(children, path, [...around, ...served], depth + 1);
      }
    }
  };
  visit(roots, '', [], 0);
  return leaves;
}

/** A helper's options stand where its children may. */
function isBranch(value: Value): boolean {
  return value.kind === 'object' && value.made !== undefined;
}
