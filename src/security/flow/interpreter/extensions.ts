// Functions that are called as if they were methods of their first parameter.
import type { Expression } from '../../../code/ir/ir';
import { fileOf, type Signature } from '../../../code/model/file-model';
import { namesOf } from '../heap/object';
import type { Value } from '../heap/value';
import type { Call } from '../models/call';
import { classOf, functionsValue, implicitOwner, lineageOf, methodsOf } from './classes';
import type { Frame } from './frame';
import { mayHold, takesCount } from './overloads';
import { isChased } from './searches';
import { resolveType } from './variables';

/** Undefined unless the call means such a function. */
export function asExtension(frame: Frame, call: Call): { target: Value; call: Call } | undefined {
  const { receiver, written, method, positional, keywords } = call;
  const { book } = frame;
  if (!receiver || written?.callee.kind !== 'member' || call.construct) {
    return undefined;
  }
  const isUnread = frame.isLocal && isChased(frame, [receiver]);
  if (isUnread && frame.environment.hierarchy.extensions(frame.code.file, method).length > 0) {
    frame.needSolver();
  }
  const candidates = extensionsNamed(frame, method);
  if (candidates.length === 0 || hasOwn(frame, receiver, method)) {
    return undefined;
  }
  // A library's method of that name would win, and nothing says which methods a library's class has.
  const needsType = book.calls.has(method) || book.isStandardMethod(method);
  const fitting = candidates
    .filter(({ parameters }) => call.spread ?? takesCount(parameters, 1 + positional.length + keywords.size))
    .filter((signature) => receives(frame, signature, receiver, needsType));
  const args = [{ value: written.callee.object }, ...written.args];
  return fitting.length === 0
    ? undefined
    : {
        target: functionsValue(frame, fitting),
        call: {
          ...call,
          receiver: fitting.some(({ owner, role }) => owner && !role)
            ? implicitOwner(frame, method, true)
            : undefined,
          positional: [receiver, ...positional],
          written: { ...written, args },
        },
      };
}

export function extensionsNamed(
  { environment: { hierarchy }, code, home, program }: Frame,
  name: string,
): Signature[] {
  const ids = [
    ...hierarchy.memberExtensions(code.within, name, home),
    ...hierarchy.extensions(code.file, name, home),
  ];
  return [...new Set(ids)].flatMap((id) => program.signature(id) ?? []);
}

function hasOwn(frame: Frame, { objects }: Value, name: string): boolean {
  return objects.some((object) => {
    const id = classOf(object);
    const classes = id === undefined ? [] : lineageOf(frame, id).classes;
    return (
      object.code?.kind === 'class' ||
      object.code?.kind === 'module' ||
      classes.some((base) => methodsOf(frame, base).some((method) => method.name === name))
    );
  });
}

export function receives(
  frame: Frame,
  { id, within, parameters }: Signature,
  receiver: Value,
  needsType: boolean,
): boolean {
  const type: Expression | undefined = parameters[0]?.type;
  const site = { file: fileOf(id), within };
  if (!type || !mayHold(frame, type, receiver, site)) {
    return !type && !needsType;
  }
  const wanted = needsType ? resolveType(frame, type, site) : undefined;
  if (wanted?.kind === 'class') {
    return receiver.objects.some(({ type: own }) => own && lineageOf(frame, own).classes.includes(wanted.id));
  }
  return (
    !wanted || (wanted.kind === 'library' && wanted.names.some((name) => namesOf(receiver).includes(name)))
  );
}
