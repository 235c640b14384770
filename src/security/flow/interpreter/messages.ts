// Calls in a language where code only sends messages: a bare name may be a method, and a call may be a read.
import { BLOCK } from '../../../code/ir/build';
import type { ExpressionOf } from '../../../code/ir/ir';
import type { Signature } from '../../../code/model/file-model';
import { type AbstractObject, namesOf } from '../heap/object';
import { UNKNOWN, type Value } from '../heap/value';
import type { Call } from '../models/call';
import { isFunction } from './calls';
import { isTable } from './channels';
import { classesOf, classOf, findMethods, lineageOf } from './classes';
import { likelyTargets } from './dispatch';
import { evaluate } from './expressions';
import { newRecord, readMember, writeField } from './fields';
import type { Frame } from './frame';
import { selfOf } from './variables';

/** The object's own method wins, then a function of the project's, and then a library's. */
export function implicitCallee(
  frame: Frame,
  callee: ExpressionOf<'name'>,
  mayRead = false,
): { target: Value; receiver?: Value } {
  const { book, environment, language } = frame;
  const { name } = callee;
  const self = frame.code.self ? selfOf(frame) : UNKNOWN;
  const own = (): { target: Value; receiver: Value } => ({
    target: readMember(frame, self, name, callee),
    receiver: self,
  });
  if (self.objects.some((object) => hasMember(frame, object, name))) {
    return own();
  }
  const found = evaluate(frame, callee);
  if (found.objects.some(({ code }) => code)) {
    return { target: found };
  }
  const ids = self.objects.flatMap((object) => classOf(object) ?? []);
  if (ids.length === 0 || found.taints.length > 0) {
    return { target: found };
  }
  // A row has its columns without declaring them. The receiver is left out, as all its data would be in the result.
  const column =
    self.taints.length > 0 || self.objects.some(({ channel }) => channel && isTable(channel))
      ? own().target
      : UNKNOWN;
  if (
    column.taints.length > 0 &&
    mayRead &&
    !book.isStandardMethod(name) &&
    !self.objects.some(({ code }) => code)
  ) {
    return { target: column };
  }
  if (book.calls.find(namesOf(found)).length > 0) {
    return { target: found };
  }
  const inherited = ids.flatMap((id) => lineageOf(frame, id).libraries.map((base) => `${base}.${name}`));
  const isLeftToSubclass =
    !frame.isLocal &&
    self.objects.some(({ mayBeSubclass }) => mayBeSubclass) &&
    environment.hierarchy.isUncommon(language, name) &&
    ids.some((id) => environment.hierarchy.overrides(id, name).length > 0);
  return isLeftToSubclass || book.calls.find(inherited).length > 0 ? own() : { target: found };
}

function hasMember(frame: Frame, object: AbstractObject, name: string): boolean {
  const id = classOf(object);
  return (
    !object.valueAt(name).unset ||
    (id !== undefined &&
      (findMethods(frame, id, name).length > 0 ||
        classesOf(frame, id).some(({ fields }) => fields.some((field) => field.name === name))))
  );
}

/** True where a call that `mayRead` has no code and no rule to run. */
export function isRead(frame: Frame, target: Value, call: Call): boolean {
  const { book } = frame;
  const { objects = [] } = call.receiver ?? {};
  if (!call.written?.mayRead || target.objects.some(isFunction)) {
    return false;
  }
  if (objects.some((object) => !object.valueAt(call.method).unset)) {
    return true;
  }
  return (
    book.calls.find(namesOf(target)).length === 0 &&
    !book.isStandardMethod(call.method) &&
    objects.every(({ isOpen, type, code }) => isOpen || type || code) &&
    (frame.isLocal || likelyTargets(frame, call).length === 0)
  );
}

/** To rules, a block is the last argument. */
export function withBlockLast(call: Call): Call {
  const given = call.keywords.get(BLOCK);
  if (!given) {
    return call;
  }
  const keywords = new Map([...call.keywords].filter(([name]) => name !== BLOCK));
  return {
    ...call,
    keywords,
    positional: given.objects.some(isFunction) ? [...call.positional, given] : call.positional,
  };
}

/** Keywords that no parameter takes, as the record that the next parameter then gets. */
export function keywordsAsRecord(
  frame: Frame,
  { parameters }: Signature,
  call: Call,
  position: number,
): Value | undefined {
  const keywords =
    frame.semantics.keywordsMakeRecord && position === call.positional.length
      ? [...call.keywords].filter(([name]) => name !== BLOCK)
      : [];
  const isTaken = parameters
    .slice(position)
    .some(
      ({ name, rest }, index) =>
        rest === 'keyword' ||
        (index === 0 && name === BLOCK) ||
        keywords.some(([keyword]) => keyword === name),
    );
  if (keywords.length === 0 || isTaken) {
    return undefined;
  }
  const record = newRecord(frame);
  for (const [name, value] of keywords) {
    writeField(frame, record, name, value);
  }
  return record;
}
