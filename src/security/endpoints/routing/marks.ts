// Annotations and decorators, as values.
import type { Expression } from '../../../code/ir/ir';
import { evaluate, lastName, spread } from '../evaluator/expressions';
import { type Frame, type Machine, type Scope, siteOf } from '../evaluator/machine';
import { namesOf } from '../evaluator/operands';
import { type Call, callWith, force, type Held, nameOf, principal, unknown } from '../evaluator/values';
import type { Step } from './router';

export interface Mark {
  /** Its `names` are those of the annotation itself, and it has arguments only if that is written as a call. */
  call: Call;
  site: string;
  /** What it gives when it is evaluated. */
  value: Held;
}

const MAX_NESTING = 3;

/** An annotation that the project declares brings those along that it has itself. */
export function marksOf(frame: Frame, annotations: readonly Expression[] = [], depth = 0): Mark[] {
  const { machine } = frame;
  return annotations.flatMap((annotation) => {
    const written = annotation.kind === 'call' ? annotation : undefined;
    const named = written?.callee ?? annotation;
    const { callee, call } = machine.aside(() => {
      const value = principal(evaluate(frame, named));
      const keywords = new Map<string, Held>();
      const { items } = spread(frame, written?.args ?? [], keywords);
      const names = [...namesOf(value), `?${lastName(named) ?? nameOf(value)}`];
      return {
        callee: value,
        call: callWith(frame, annotation, items, {
          name: lastName(named) ?? '',
          names,
          keywords,
          callee: value,
        }),
      };
    });
    const site = siteOf(frame, annotation);
    if (callee.kind !== 'class' || machine.semantics.decoratorsWrap) {
      return {
        call,
        site,
        value: written ? machine.defer(() => force(evaluate(frame, written)), [frame, written]) : callee,
      };
    }
    // One that extends a library's annotation is that one too.
    call.names = [...call.names, ...machine.hierarchy.lineage(callee.id).libraries];
    const inherited =
      depth < MAX_NESTING
        ? marksOf(machine.frameOf(callee.id), machine.program.class(callee.id)?.annotations, depth + 1)
        : [];
    return [
      { call, site, value: unknown({ names: call.names, made: call }) },
      ...inherited.map((mark) => ({ ...mark, site })),
    ];
  });
}

export function marksOfFunction(machine: Machine, id: string, scope?: Scope, first = 0): Mark[] {
  return marksOf(
    machine.frameOf(id, scope),
    machine.program.function(id)?.definition.annotations?.slice(first),
  );
}

/** Where a handler is known without running anything. */
export function marksOfHandler(
  machine: Machine,
  { value, declaredBy }: Step,
): Record<'method' | 'class', Mark[]> {
  const { id, self } = value.kind === 'function' ? value : {};
  const ids = new Set([id, declaredBy].filter((one) => one !== undefined));
  return {
    method: [...ids].flatMap((one) => marksOfFunction(machine, one)),
    class: self?.kind === 'object' && self.type !== undefined ? marksOfClass(machine, self.type) : [],
  };
}

/** With those of the classes above it, nearest first. */
export function marksOfClass(machine: Machine, type: string): Mark[] {
  return machine.hierarchy
    .lineage(type)
    .classes.flatMap((id) => marksOf(machine.frameOf(id), machine.program.class(id)?.annotations));
}
