// How much a callee is told. More detail is more exact, but fewer calls share the summary.
import type { Signature } from '../../../code/model/file-model';
import type { Value } from '../heap/value';
import type { Frame } from '../interpreter/frame';
import { BareEncoder } from './bare-encoder';
import { ContextEncoder, type Detail, type Inputs } from './context-encoder';
import type { Context } from './summary';

/** After this many calls in a row with such detail in their contexts, the next gets less. So contexts run out. */
export const DETAIL_DEPTH = { all: 3, data: 5 };
/** A larger context costs much and is seldom met again, so it is made again with less detail. */
const MAX_OBJECTS = 12;
const MAX_INPUTS = 4;

function detailsFor(frame: Frame, { cycle }: Signature, mode: Context['mode']): Detail[] {
  const { depth } = frame.context;
  const isRecursive = cycle !== undefined && cycle === frame.program.signature(frame.code.id)?.cycle;
  if (frame.isHurried || (mode === 'call' && isRecursive)) {
    return ['none'];
  }
  return depth < DETAIL_DEPTH.all
    ? ['all', 'data', 'none']
    : depth < DETAIL_DEPTH.data
      ? ['data', 'none']
      : ['none'];
}

export function contextOf(
  frame: Frame,
  signature: Signature,
  { mode, reach, passed }: Pick<Context, 'mode' | 'reach' | 'passed'>,
  values: readonly (Value | undefined)[],
  details = detailsFor(frame, signature, mode),
): { context: Context; given: Inputs } {
  const [detail = 'none', ...lesser] = details;
  const encoder =
    detail === 'none'
      ? new BareEncoder(frame, signature)
      : new ContextEncoder(frame, detail, signature.words);
  const { parameters, captures } = signature;
  const { overloads, structuralTypes } = frame.semantics;
  const isDeclared = (position: number): boolean =>
    Boolean((overloads ?? structuralTypes) && parameters[position - 1 - captures.length]?.type);
  const shapes = values.map((value, position) =>
    value ? encoder.parameter(value, isDeclared(position)) : null,
  );
  const { objects, labels, inputs, isDetailed } = encoder;
  const { depth: outer, isLocal } = frame.context;
  const isLarge =
    objects.length > MAX_OBJECTS + 2 * values.length ||
    (outer > 0 && inputs.taints.length > MAX_INPUTS + values.length);
  if (lesser.length > 0 && isLarge) {
    return contextOf(frame, signature, { mode, reach, passed }, values, lesser);
  }
  const further = isDetailed ? outer + 1 : 0;
  const depth = {
    all: further,
    data: further,
    none: DETAIL_DEPTH.data,
    clean: 0,
  }[detail];
  return {
    context: { id: signature.id, mode, reach, passed, isLocal, depth, objects, labels, values: shapes },
    given: inputs,
  };
}
