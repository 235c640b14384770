// What a routing call names without holding it: a folder of plugins, or a controller's method.
import { posix } from 'node:path';
import { callValue } from '../evaluator/calls';
import { methodOf, readMember } from '../evaluator/members';
import {
  type Call,
  callWith,
  constant,
  flatten,
  force,
  type Held,
  principal,
  record,
  textOf,
  unknown,
  type Value,
} from '../evaluator/values';
import { exported } from './exports';
import { joinPath } from './paths';

/** For each file in a folder beside the call's own: the same call, with its main export and its folders as the prefix. */
export function callsForFolder(
  call: Call,
  written: readonly Value[],
  prefix: string,
  files: Iterable<string>,
): Call[] {
  const { machine, file: own } = call.frame;
  const folder = posix.join(posix.dirname(own), ...textsIn(written, 3), '/');
  return [...files]
    .filter((file) => file !== own && file.startsWith(folder) && textsIn(written, 3).length > 0)
    .map((file) => {
      const inner = posix.dirname(file.slice(folder.length)).replace(/^\.$/, '');
      const plugin = exported(machine, file, machine.semantics.mainExport ?? '');
      return { ...call, args: [plugin, record([['prefix', constant(joinPath(prefix, inner, '/'))]])] };
    });
}

function textsIn(values: readonly Held[], depth: number): string[] {
  return flatten(values).flatMap((value) => {
    if (value.kind === 'text') {
      return value.parts.filter((part) => typeof part === 'string');
    }
    return (
      textOf(value) ??
      (value.kind === 'object' && value.made && depth > 0 ? textsIn(value.made.args, depth - 1) : [])
    );
  });
}

/** The method of a class, or of the class that a function imports. Unknown if there is no class, and undefined if it has none. */
export function controllerMethod({ frame, at }: Call, controller: Held, name: string): Value | undefined {
  const { machine } = frame;
  const given = principal(controller);
  const loaded = given.kind === 'function' ? principal(callValue(given, callWith(frame, at, []))) : given;
  const type =
    loaded.kind === 'module'
      ? force(readMember(frame, at, loaded, machine.semantics.mainExport ?? ''))
      : loaded;
  if (type.kind !== 'class') {
    return unknown({ step: name });
  }
  const method = methodOf(machine, type.id, name);
  return method && { kind: 'function', id: method.id, self: unknown({ type: type.id }) };
}
