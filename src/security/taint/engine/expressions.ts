import type { Expression, ExpressionOf } from '../../../code/ir/ir';
import { evaluateCall } from './calls';
import { baseMember, classThing } from './classes';
import { appendAll, appendItem, newList, newRecord } from './collections';
import { assignTo, readName, valueOfType } from './declarations';
import {
  deepTaints,
  elementOf,
  knownItems,
  readIndex,
  readMember,
  spreadInto,
  writeField,
  writeIndex,
} from './fields';
import type { Frame } from './frame';
import { negate, typeOf } from './guards';
import { importValue } from './modules';
import { evaluateBinary } from './operators';
import { SELF } from './scope';
import { checkNamedValue } from './sinks';
import { sourcesOnRead } from './sources';
import { branchOn, runStatements } from './statements';
import { deriveTaints, mergeTaints, NO_TAINTS } from './taint';
import { concatenate } from './text';
import { codeThing, openThing, type Thing } from './thing';
import { constantValue, taintedValue, thingValue, UNKNOWN, type Value, withTaints } from './value';

export function evaluate(frame: Frame, expression: Expression): Value {
  frame.step();
  switch (expression.kind) {
    case 'constant':
      return constantValue(expression.value);
    case 'name':
      return readName(frame, expression.name, expression);
    case 'self':
    case 'super':
      return selfOf(frame);
    case 'member':
      return expression.object.kind === 'super'
        ? baseMember(frame, expression.name)
        : memberValue(frame, evaluate(frame, expression.object), expression);
    case 'index':
      return readIndex(
        frame,
        evaluate(frame, expression.object),
        evaluate(frame, expression.index),
        expression,
      );
    case 'element':
      return iterated(frame, expression);
    case 'result':
      return resultAt(frame, expression);
    case 'call':
      return evaluateCall(frame, expression);
    case 'text':
      return concatenate(
        frame,
        expression.parts.map((part) => evaluate(frame, part)),
      );
    case 'not':
      return negate(evaluate(frame, expression.operand));
    case 'typeof':
      return typeOf(evaluate(frame, expression.operand));
    case 'binary':
      return evaluateBinary(frame, expression);
    case 'conditional':
      return branchOn(frame, evaluate(frame, expression.test), (truth) =>
        evaluate(frame, truth ? expression.ifTrue : expression.ifFalse),
      );
    case 'assign':
      return assignTo(frame, expression.target, evaluate(frame, expression.value), expression);
    case 'list':
      return evaluateList(frame, expression);
    case 'record':
      return evaluateRecord(frame, expression);
    case 'function':
      return defined(
        frame,
        codeThing(frame.memory.now, {
          kind: 'function',
          definition: expression.definition,
          scope: frame.scope,
        }),
      );
    case 'class':
      return defined(frame, classThing(frame, expression.definition));
    case 'import':
      return importValue(frame, expression);
    case 'cast':
      return valueOfType(frame, evaluate(frame, expression.value), expression.type);
    case 'block':
      return frame.inScope(frame.scope.inner(), () => {
        runStatements(frame, expression.body);
        return frame.isReachable ? evaluate(frame, expression.result) : UNKNOWN;
      });
    case 'derived': {
      const taints = expression.from
        .map((part) => deepTaints(frame, evaluate(frame, part)))
        .reduce(mergeTaints, NO_TAINTS);
      return taintedValue(deriveTaints(taints, `(${expression.start}`));
    }
    case 'slice':
      return evaluateSlice(frame, expression);
    case 'opaque':
      for (const part of expression.from) {
        evaluate(frame, part);
      }
      return UNKNOWN;
  }
}

/** Going through a library's value can be a source, as with the chunks of a request. */
function iterated(frame: Frame, expression: ExpressionOf<'element'>): Value {
  const item = elementOf(frame, evaluate(frame, expression.of));
  return withTaints(
    item,
    item.things.flatMap((thing) => sourcesOnRead(frame, thing, '[]', expression)),
  );
}

/** In Go a method that is read without being called keeps its receiver. */
function memberValue(frame: Frame, self: Value, expression: ExpressionOf<'member'>): Value {
  const target = readMember(frame, self, expression.name, expression);
  const isMethod =
    frame.unit.language === 'go' && target.things.some(({ code }) => code?.kind === 'function' && code.owner);
  return isMethod && deepTaints(frame, self).length > 0
    ? thingValue(codeThing(frame.memory.now, { kind: 'bound', target, self, args: [] }))
    : target;
}

export function selfOf(frame: Frame): Value {
  const cell = frame.scope.find(SELF);
  return cell ? frame.memory.read(cell) : thingValue(openThing(frame.memory.now, []));
}

/** Whatever a file defines is also analysed for its own sake, in case nothing in the project calls it. */
function defined(frame: Frame, thing: Thing): Value {
  if (frame.unit === frame.run.unit && frame.run.summarising === 0) {
    frame.run.entries.push({ target: thing });
  }
  return { ...thingValue(thing), truth: true };
}

/** A library's call is taken to give its data first, and an error or a flag last. */
function resultAt(frame: Frame, expression: ExpressionOf<'result'>): Value {
  const results = evaluate(frame, expression.of);
  if (results.things.some((thing) => thing.isTuple)) {
    return readIndex(frame, results, constantValue(expression.position), expression);
  }
  return expression.position === 0 || expression.isLast === false
    ? results
    : { ...UNKNOWN, ...results.status };
}

function evaluateSlice(frame: Frame, { of, from, to, start }: ExpressionOf<'slice'>): Value {
  const whole = evaluate(frame, of);
  const items = whole.taints.length === 0 ? knownItems(frame, whole) : undefined;
  return items
    ? newList(frame, items.slice(from, to))
    : taintedValue(deriveTaints(deepTaints(frame, whole), `(${start}`));
}

function evaluateList(frame: Frame, { items, isTuple }: ExpressionOf<'list'>): Value {
  const list = newList(frame, [], isTuple);
  for (const { value, spread } of items) {
    const item = evaluate(frame, value);
    (spread ? appendAll : appendItem)(frame, list, item);
  }
  return list;
}

function evaluateRecord(frame: Frame, { entries }: ExpressionOf<'record'>): Value {
  const record = newRecord(frame);
  for (const entry of entries) {
    const key = entry.key && evaluate(frame, entry.key);
    const value = evaluate(frame, entry.value);
    if (!key) {
      spreadInto(frame, record, value);
    } else if (key.constant === undefined) {
      writeIndex(frame, record, key, value);
    } else {
      checkNamedValue(frame, String(key.constant), value, {
        start: entry.key?.start ?? 0,
        end: entry.value.end,
      });
      writeField(frame, record, String(key.constant), value);
    }
  }
  return record;
}
