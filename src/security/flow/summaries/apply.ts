import { DOUBT } from '../heap/doubts';
import { type AbstractObject, MARK, REST } from '../heap/object';
import {
  joinTraces,
  MAX_STEPS,
  mergeTaints,
  sanitize,
  shortTrace,
  type Trace,
  UNSAFE,
  withoutJoins,
} from '../heap/taint';
import { join, type Value } from '../heap/value';
import { relay, sendField } from '../interpreter/channels';
import { throwValue } from '../interpreter/exceptions';
import type { Frame } from '../interpreter/frame';
import { flattenedTaints } from '../interpreter/searches';
import { doubtsAt } from '../models/sinks';
import type { Inputs } from './context-encoder';
import { Decoder, safetyAfterCall } from './decode';
import type { Summary, ValueShape } from './summary';

/** Of the way from a parameter to a sink. Each summary holds the findings of all that it calls. */
const MAX_SYMBOLIC_STEPS = 10;

/** Objects that calls leave in each other multiply. Their data and their code are what matters. */
function flattened(frame: Frame, value: Value): Value {
  const isKept = ({ code, address }: AbstractObject): boolean => Boolean(code ?? address);
  const inner = flattenedTaints(frame, [
    { taints: [], objects: value.objects.filter((object) => !isKept(object)) },
  ]);
  return value.objects.every(isKept)
    ? value
    : {
        taints: mergeTaints(value.taints, sanitize(inner, DOUBT.guessed)),
        objects: value.objects.filter(isKept),
        unset: value.unset,
      };
}

/** Does to this function's heap what the callee would. Undefined if that never returns. */
export function applySummary(
  frame: Frame,
  summary: Summary,
  given: Inputs,
  passing: () => Trace,
): Value | undefined {
  const steps = given.taints.length > 0 ? passing() : [];
  const taints = given.taints.map((group) =>
    group.map((taint) => ({ ...taint, trace: joinTraces(taint.trace, steps) })),
  );
  const onMade = (target: AbstractObject): void => {
    if (target.code?.kind === 'function') {
      frame.deferred.push({ target, proved: frame.memory.proved });
    }
  };
  const decoder = new Decoder(frame, summary, { inputs: { ...given, taints }, onMade });

  for (const found of summary.findings) {
    // Each place that builds text for a sink is a finding of its own, and a large program has too many.
    const finding = given.isBare ? { ...found, trace: withoutJoins(found.trace) } : found;
    if (finding.input === undefined) {
      frame.report(finding);
    }
    for (const taint of taints[finding.input ?? -1] ?? []) {
      const safety = safetyAfterCall(BigInt(finding.doubts ?? 0), taint, given.isBare);
      if ((safety & frame.book.safetyFor([finding.rule])) === UNSAFE) {
        const doubts = doubtsAt(frame, finding.rule, safety);
        frame.report({
          ...finding,
          doubts,
          input: taint.input,
          trace: shortTrace(
            joinTraces(taint.trace, finding.trace),
            taint.input === undefined ? MAX_STEPS : MAX_SYMBOLIC_STEPS,
          ),
        });
      }
    }
  }
  for (const { channel, taint } of summary.sends) {
    relay(frame, channel, decoder.taints(taint));
  }
  frame.isThinned ||= summary.isThinned ?? false;
  frame.handlers.push(...summary.handlers);
  for (const id of summary.bounded) {
    frame.bounded.add(id);
  }
  for (const id of summary.called ?? []) {
    frame.called.add(id);
  }

  const decoded = (shape: ValueShape): Value =>
    frame.isHurried || summary.isRough ? flattened(frame, decoder.value(shape)) : decoder.value(shape);
  // All is read before anything is written, since the summary speaks of the heap as it was at the call.
  const effects = summary.effects.map(([position, key, value]) => {
    const shape = summary.objects[position];
    const isSeenWhole = shape !== undefined && 'input' in shape && !given.cut.has(shape.input);
    return {
      objects: decoder.object(position),
      key,
      value: decoded(value),
      isSeenWhole,
    };
  });
  const [result, thrown] = [summary.result, summary.thrown].map(
    (shape) => shape && (summary.isRough ? decoded(shape) : decoder.value(shape)),
  );
  for (const { objects, key, value, isSeenWhole } of effects) {
    if (summary.isRough && value.taints.length + value.objects.length === 0) {
      continue;
    }
    const replaces =
      objects.length === 1 && !summary.isRough && (isSeenWhole || (!value.unset && key !== REST));
    for (const object of objects) {
      const cell = (key.startsWith(MARK) ? object.root : object).field(key);
      frame.spend(1 + cell.value.objects.length + value.objects.length);
      frame.memory.write(cell, replaces ? value : { ...join(cell.value, value), unset: cell.value.unset });
      if (given.hidesChannels && object.channel && (key === REST || !key.startsWith('%'))) {
        sendField(frame, object, key, value);
      }
    }
  }
  if (thrown) {
    throwValue(frame, thrown);
  }
  frame.prove(decoder.proof(summary.proved));
  return result;
}
