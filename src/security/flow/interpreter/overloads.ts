// Which of several methods of one name a call means.

import type { Expression } from '../../../code/ir/ir';
import { fileOf, type Signature } from '../../../code/model/file-model';
import type { Method } from '../../../code/model/hierarchy';
import { lastStep } from '../../rules/patterns';
import type { AbstractObject } from '../heap/object';
import { UNKNOWN, type Value } from '../heap/value';
import type { Call } from '../models/call';
import { lineageOf, takes } from './classes';
import type { Frame } from './frame';
import { resolveType, type TypeSite } from './variables';

/** Those that take this many arguments, and of them those whose types fit, as far as that tells them apart. */
export function fitting(
  frame: Frame,
  objects: AbstractObject[],
  { positional, keywords, spread }: Call,
): AbstractObject[] {
  if (objects.length <= 1 || spread || !frame.semantics.overloads) {
    return objects;
  }
  const hasCount = ({ code }: AbstractObject): boolean => {
    const { parameters = [], owner } = frame.program.signature(code?.id ?? '') ?? {};
    return (
      !owner ||
      (takesCount(parameters, positional.length + keywords.size) &&
        [...keywords.keys()].every((keyword) => parameters.some(({ name }) => name === keyword)))
    );
  };
  const hasTypes = ({ code }: AbstractObject): boolean => {
    const { parameters = [], owner } = frame.program.signature(code?.id ?? '') ?? {};
    return (
      !owner ||
      parameters.every(
        ({ type }, position) =>
          !type ||
          mayHold(frame, type, positional[position] ?? UNKNOWN, { file: fileOf(owner), within: owner }),
      )
    );
  };
  return narrowed(narrowed(objects, hasCount), hasTypes);
}

export function takesCount(parameters: Signature['parameters'], count: number): boolean {
  return takes(
    {
      parameters: parameters.length,
      optional: parameters.filter(({ isOptional }) => isOptional).length,
      isVariadic: parameters.some(({ rest }) => rest),
    },
    count,
  );
}

function narrowed(objects: AbstractObject[], fits: (object: AbstractObject) => boolean): AbstractObject[] {
  const found = objects.length > 1 ? objects.filter(fits) : [];
  return found.length > 0 ? found : objects;
}

export function mayHold(frame: Frame, type: Expression, value: Value, site: TypeSite): boolean {
  const { constant, objects } = value;
  const written = 'name' in type ? type.name : '';
  const isInstance = objects.length > 0 && objects.every((object) => object.type && !object.isOpen);
  if (written === frame.semantics.literalType) {
    const isOwn = objects.length > 0 && objects.every((object) => object.type);
    return !isOwn && typeof constant !== 'number' && typeof constant !== 'boolean';
  }
  const { literalType, literalBases } = frame.semantics;
  const isDeclaredText =
    objects.length > 0 &&
    objects.every(({ names }) => names.some((name) => name.endsWith(`.${literalType}`)));
  if (isDeclaredText && literalBases) {
    return literalBases.test(written);
  }
  // A single character may stand for its number.
  const isText = typeof constant === 'string' && constant.length !== 1;
  if (frame.book.rules.harmlessTypes.test(written)) {
    return !isInstance && !isText;
  }
  const isNamedText =
    objects.length > 0 &&
    objects.every(({ names }) => names.some((name) => lastStep(name) === frame.semantics.literalType));
  const wanted =
    isInstance || isNamedText || (isText && objects.length === 0)
      ? resolveType(frame, type, site)
      : undefined;
  return (
    wanted?.kind !== 'class' ||
    objects.some(
      ({ type: id }) =>
        id && (lineageOf(frame, id).isPartial || lineageOf(frame, id).classes.includes(wanted.id)),
    )
  );
}

/** Adds the inherited methods that none of the nearest ones overrides. A short name is a type's parameter. */
export function withOverloads(
  frame: Frame,
  nearest: readonly Method[],
  inherited: readonly Method[],
): Method[] {
  const typesOf = ({ id }: Method): string[] =>
    frame.program.signature(id)?.parameters.map(({ type }) => (type && 'name' in type ? type.name : '')) ??
    [];
  const overrides = (own: Method, base: Method): boolean =>
    typesOf(base).every((type, position) => /^[A-Z]{1,3}$/.test(type) || type === typesOf(own)[position]);
  const found = [...nearest];
  for (const base of inherited) {
    if (!found.some((own) => overrides(own, base))) {
      found.push(base);
    }
  }
  return found;
}
