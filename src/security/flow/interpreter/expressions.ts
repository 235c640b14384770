import { ACCESSORS, KEYS } from '../../../code/ir/build';
import type { Expression, ExpressionOf } from '../../../code/ir/ir';
import { type AbstractObject, CAPTURED, codeObject } from '../heap/object';
import { mergeTaints, NO_TAINTS } from '../heap/taint';
import {
  constantValue,
  joinAll,
  objectValue,
  truthOf,
  UNKNOWN,
  UNSET,
  type Value,
  withTaints,
} from '../heap/value';
import { callWith } from '../models/call';
import { notePicked } from '../models/keyed-writes';
import { checkNamedValue } from '../models/sinks';
import { sourcesOnRead } from '../models/sources';
import { bind, callFunction, evaluateCall, isFunction } from './calls';
import { keyedChannel, receivedValue } from './channels';
import { assignMember, baseMember, classObject, classOf, hasType, outerInstance } from './classes';
import {
  appendAll,
  appendItem,
  listOfAny,
  newList,
  newRecord,
  readIndex,
  readMember,
  spreadWritten,
  writeField,
  writeIndex,
} from './fields';
import type { Frame } from './frame';
import { negate } from './guards';
import { include } from './includes';
import { evaluateBinary, evaluateSlice, madeFrom } from './operators';
import { readProperty, writeProperty } from './properties';
import { callProtocol, itemOf } from './protocols';
import { withItsReceiver } from './receivers';
import { deepTaints, ownTaints } from './searches';
import { branchOn, runStatements } from './statements';
import { addressOf, byValue } from './structs';
import { joinWritten } from './text';
import { assignTo, boxOf, importedValue, readName, selfOf, valueOfType } from './variables';

export function evaluate(frame: Frame, expression: Expression): Value {
  frame.spend();
  switch (expression.kind) {
    case 'constant':
      return constantValue(expression.value);
    case 'name':
      return expression.receivers
        ? evaluate(frame, withItsReceiver(frame, expression, 'read'))
        : readName(frame, expression);
    case 'self':
      return expression.of === undefined ? selfOf(frame) : outerInstance(frame, expression.of);
    case 'super':
      return selfOf(frame);
    case 'callee':
      return objectValue(
        withCaptures(frame, codeObject(frame.memory.now, 'function', frame.code.id), frame.code.captures),
      );
    case 'sent':
      return receivedValue(frame, keyedChannel('sent', frame.code.id, frame.code.definition.name));
    case 'member':
      if (expression.isProperty) {
        return readProperty(frame, expression);
      }
      return expression.object.kind === 'super'
        ? baseMember(frame, expression)
        : memberValue(frame, evaluate(frame, expression.object), expression);
    case 'index': {
      const owner = evaluate(frame, expression.object);
      const key = evaluate(frame, expression.index);
      return (
        callProtocol(frame, 'read-item', owner, [key], expression) ??
        notePicked(frame, owner, key, readIndex(frame, owner, key, expression))
      );
    }
    case 'element':
      return iterated(frame, expression);
    case 'result':
      return resultAt(frame, expression);
    case 'call':
      return expression.isInclude ? include(frame, expression) : evaluateCall(frame, expression);
    case 'text':
      return joinWritten(
        frame,
        expression,
        expression.parts.map((part) => evaluate(frame, part)),
      );
    case 'not':
      return negate(evaluate(frame, expression.operand));
    case 'typeof':
      return { ...UNKNOWN, typeOf: ownTaints(evaluate(frame, expression.operand)) };
    case 'binary':
      return evaluateBinary(frame, expression);
    case 'conditional':
      return branchOn(frame, evaluate(frame, expression.test), (truth) =>
        evaluate(frame, truth ? expression.ifTrue : expression.ifFalse),
      );
    case 'assign': {
      const target = withItsReceiver(frame, expression.target, 'write');
      return (
        (target.kind === 'member' &&
          target.isProperty &&
          writeProperty(frame, target, expression.value, expression)) ||
        assignTo(frame, target, evaluate(frame, expression.value), expression)
      );
    }
    case 'list':
      return evaluateList(frame, expression);
    case 'record':
      return evaluateRecord(frame, expression);
    case 'function':
    case 'class':
      return define(frame, expression.kind, expression.definition.id ?? '');
    case 'import':
      return importedValue(frame, expression);
    case 'cast':
      return valueOfType(frame, evaluate(frame, expression.value), expression.type);
    case 'is': {
      const value = evaluate(frame, expression.value);
      const isCertain = truthOf(value) === true && !value.texts && value.taints.length === 0;
      const answer = isCertain ? hasType(frame, value, expression.type) : undefined;
      return answer === undefined ? UNKNOWN : constantValue(answer);
    }
    case 'copy':
      return byValue(frame, evaluate(frame, expression.value), expression);
    case 'address':
      return addressOf(frame, expression.of);
    case 'block':
      runStatements(frame, expression.body);
      return frame.isReachable ? evaluate(frame, expression.result) : UNKNOWN;
    case 'derived':
      return madeFrom(
        expression.from
          .map((part) => deepTaints(frame, evaluate(frame, part)))
          .reduce(mergeTaints, NO_TAINTS),
      );
    case 'slice':
      return evaluateSlice(frame, expression);
    case 'opaque':
      for (const part of expression.from) {
        if (part.kind === 'call') {
          evaluateCall(frame, part, true);
        } else {
          evaluate(frame, part);
        }
      }
      return UNKNOWN;
  }
}

/** Going through a library's value can be a source, as with the chunks of a request. */
function iterated(frame: Frame, expression: ExpressionOf<'element'>): Value {
  const item = itemOf(frame, evaluate(frame, expression.of), expression);
  return withTaints(
    item,
    item.objects.flatMap((object) => sourcesOnRead(frame, object, '[]', expression)),
  );
}

function memberValue(frame: Frame, self: Value, expression: ExpressionOf<'member'>): Value {
  // The first of a loop's variables.
  if (expression.name === KEYS && frame.semantics.iteratesFunctions && self.objects.some(isFunction)) {
    return itemOf(frame, self, expression);
  }
  return withReceiver(frame, readMember(frame, self, expression.name, expression), self);
}

/** A method that is read without being called. */
export function withReceiver(frame: Frame, target: Value, self: Value): Value {
  const isMethod = ({ code }: AbstractObject): boolean =>
    code?.kind === 'function' && frame.program.signature(code.id)?.owner !== undefined;
  return frame.semantics.bindsMethods &&
    self.objects.some(({ type }) => type) &&
    target.objects.some(isMethod)
    ? bind(frame, target, self)
    : target;
}

/** A function or a class takes the boxes of the variables that it captures along. */
function define(frame: Frame, kind: 'function' | 'class', id: string): Value {
  const { captures = [] } = (kind === 'class' ? frame.program.class(id) : frame.program.signature(id)) ?? {};
  const target =
    kind === 'class' && captures.length === 0
      ? classObject(frame, id)
      : codeObject(frame.memory.now, kind, id);
  withCaptures(frame, target, captures);
  if (captures.length > 0) {
    frame.deferred.push({ target, proved: frame.memory.proved });
  }
  if (kind === 'class' && frame.code.form === 'function') {
    initialiseStatics(frame, target);
  }
  return { ...objectValue(target), truth: true };
}

function withCaptures(frame: Frame, target: AbstractObject, captures: readonly string[]): AbstractObject {
  for (const key of captures) {
    target.field(CAPTURED + key).value = objectValue(boxOf(frame, key));
  }
  return target;
}

/** The static fields and blocks of a class in a function can use that function's variables. */
function initialiseStatics(frame: Frame, target: AbstractObject): void {
  const { fields = [], methods = [] } = frame.program.class(classOf(target) ?? '') ?? {};
  const at = frame.code.definition;
  const run = (id: string | undefined): Value | undefined => {
    const { captures = [] } = (id && frame.program.signature(id)) || {};
    return captures.length > 0
      ? callFunction(
          frame,
          withCaptures(frame, codeObject(frame.memory.now, 'function', id), captures),
          callWith(at, [], objectValue(target)),
        )
      : undefined;
  };
  for (const { name, declaration } of fields) {
    const value = run(declaration?.initialiser);
    if (value) {
      assignMember(frame, objectValue(target), name, value, at);
    }
  }
  for (const { id } of methods.filter(({ name, role }) => role === 'static' && name.startsWith('%'))) {
    run(id);
  }
}

/** A library's call is taken to give its data first, and an error or a flag last. */
function resultAt(frame: Frame, expression: ExpressionOf<'result'>): Value {
  const results = evaluate(frame, expression.of);
  if (results.objects.some((object) => object.isTuple)) {
    return readIndex(frame, results, constantValue(expression.position), expression);
  }
  return expression.position === 0 || expression.isLast === false
    ? results
    : { ...UNKNOWN, ...results.status };
}

function evaluateList(frame: Frame, { items, isTuple, isOpenEnded }: ExpressionOf<'list'>): Value {
  if (isOpenEnded) {
    return listOfAny(
      frame,
      items.length > 0 ? joinAll(items.map(({ value }) => evaluate(frame, value))) : UNSET,
    );
  }
  if (!items.some(({ spread }) => spread)) {
    return newList(
      frame,
      items.map(({ value }) => evaluate(frame, value)),
      isTuple,
    );
  }
  const list = newList(frame, [], isTuple);
  for (const { value, spread } of items) {
    (spread ? appendAll : appendItem)(frame, list, evaluate(frame, value));
  }
  return list;
}

function evaluateRecord(frame: Frame, { entries }: ExpressionOf<'record'>): Value {
  const record = newRecord(frame);
  for (const entry of entries) {
    const key = entry.key && evaluate(frame, entry.key);
    const value = evaluate(frame, entry.value);
    const role = entry.value.kind === 'function' ? entry.value.definition.role : undefined;
    if (!key) {
      spreadWritten(frame, record, value, entry.value);
    } else if (key.constant === undefined) {
      writeIndex(frame, record, key, value);
    } else {
      const name = String(key.constant);
      checkNamedValue(frame, name, value, { start: entry.key?.start ?? 0, end: entry.value.end });
      writeField(
        frame,
        record,
        role === 'getter' || role === 'setter' ? ACCESSORS[role] + name : name,
        value,
      );
    }
  }
  return record;
}
