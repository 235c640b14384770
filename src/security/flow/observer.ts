// Notes the calls that no rule describes, and where a team's rules apply. Only a trial has one.
import { remember } from '../../base/collections';
import type { Span } from '../../code/ir/ir';
import { fileOf, type Signature } from '../../code/model/file-model';
import { lastStep, matchesAny } from '../rules/patterns';
import { namesOf } from './heap/object';
import type { Value } from './heap/value';
import { unbound } from './interpreter/calls';
import { classesOf } from './interpreter/classes';
import { likelyTargets } from './interpreter/dispatch';
import { evaluate } from './interpreter/expressions';
import { fieldsOf } from './interpreter/fields';
import type { Frame } from './interpreter/frame';
import { deepTaints } from './interpreter/searches';
import type { Call } from './models/call';
import { namesOfCode } from './models/team-calls';
import { isCheckByName, mayMakeSafe } from './models/unread-checks';
import type { Sighting } from './requests';

/** It can be written as a pattern that matches nothing else. */
const PLAIN_NAME = /^[?@\p{L}_$][\p{L}\p{N}_$@/.:()[\]~+-]{0,160}$/u;
const MEMBER_OF_VARIABLE = /^\?\.?[\p{L}\p{N}_$]+(?:\.[\p{L}\p{N}_$]+)+$/u;
const RECEIVES =
  /\b(?:receive|recv|consume|poll|dequeue|take|(?:get|read|next|parse|fetch|pull) (?:\w+ )?(?:messages?|request|payload|body|params?|parameters?|query|headers?|cookie\w?|input|events?|jobs?|updates?))\b[^.]*$|\b(?:request|req|message|ctx|context) \. [^.]*\b(?:params?|parameters?|query|headers?|cookie\w?|body|payload|form|text|json|data)\b[^.]*$/;

export interface Noted extends Pick<Sighting, 'name' | 'sign' | 'operands' | 'given' | 'parameters'> {
  site: string;
  /** The id of the project's own function. */
  callee?: string;
}

export class Observer {
  readonly noted = new Map<string, Noted>();

  /** Without files to explore, it notes only where the team's rules apply, and the result is an ordinary scan's. */
  constructor(readonly explored: ReadonlySet<string> | undefined) {}

  /** `isDescribed` is true if a rule or a standard operation has this name. */
  libraryCall(frame: Frame, call: Call, names: readonly string[], isDescribed: boolean): void {
    if (!this.explored) {
      for (const { rule } of frame.book.teamCalls.find(names)) {
        this.note(frame, call.at, String(rule.call), 'applied');
      }
      return;
    }
    const name = libraryName(names);
    const held = names.filter((other) => MEMBER_OF_VARIABLE.test(other)).sort(byLength);
    for (const alias of name !== undefined || isDescribed ? held : []) {
      remember(this.noted, alias, () => ({
        ...NOTHING,
        name: alias,
        sign: 'alias',
        site: frame.siteOf(call.at),
      }));
    }
    if (isDescribed || !call.written) {
      return;
    }
    const declared = declarationOf(frame, call);
    if (declared !== undefined) {
      this.noteOwn(frame, call, declared, 'bodiless');
      return;
    }
    const operands = operandsOf(call);
    const given = withData(frame, operands);
    const known = name ?? (given.length > 0 && isForeign(frame, call, names) ? held[0] : undefined);
    if (known === undefined) {
      return;
    }
    // A list's or a promise's method takes a function too, but no name of a route or a topic before it.
    const isStandard = frame.book.isStandardMethod(call.method) && call.positional[0]?.constant === undefined;
    const parameters = isStandard ? [] : parametersOfHandlers(frame, operands);
    const parts = { operands: [...operands.keys()], given, parameters };
    const isGivenRequest = [...operands.values()].some((value) => frame.book.holdsSource(namesOf(value)));
    const signs = [
      given.length > 0 && 'data',
      parts.parameters.length > 0 && 'handler',
      name !== undefined && (isGivenRequest || RECEIVES.test(wordsOf(name))) && 'request',
    ] as const;
    for (const sign of signs.filter((some) => some !== false)) {
      this.note(frame, call.at, known, sign, parts);
    }
  }

  /** The engine reads the project's own functions, so a rule helps only with a check. */
  ownCall(frame: Frame, call: Call, { id, name }: Signature): void {
    if (this.explored && call.written && (isCheckByName(name) || mayMakeSafe(name))) {
      this.noteOwn(frame, call, id, 'check');
    }
  }

  entry(frame: Frame): void {
    const { annotations = [], parameters } = frame.code.definition;
    const { rules, teamRules } = frame.book;
    for (const annotation of frame.isLocal || parameters.length === 0 ? [] : annotations) {
      const names = namesOf(evaluate(frame, annotation.kind === 'call' ? annotation.callee : annotation));
      const name = libraryName(names);
      const all = [...names, `?${lastStep(name ?? '')}`];
      const matching = ((this.explored ? rules : teamRules)?.parameters ?? []).flatMap(
        ({ functionAnnotation }) =>
          functionAnnotation && matchesAny(functionAnnotation, all) ? String(functionAnnotation) : [],
      );
      for (const pattern of this.explored ? [] : matching) {
        this.note(frame, annotation, pattern, 'applied');
      }
      if (this.explored && name !== undefined && matching.length === 0) {
        this.note(frame, annotation, name, 'decorator', { parameters: parameters.map((some) => some.name) });
      }
    }
  }

  private noteOwn(frame: Frame, call: Call, id: string, sign: Noted['sign']): void {
    const operands = operandsOf(call);
    const given = withData(frame, operands);
    const name = given.length > 0 ? ownName(frame, id) : undefined;
    if (name !== undefined) {
      this.note(frame, call.at, name, sign, { operands: [...operands.keys()], given, callee: id });
    }
  }

  private note(frame: Frame, at: Span, name: string, sign: Noted['sign'], parts: Partial<Noted> = {}): void {
    const noted = { ...NOTHING, ...parts, name, sign, site: frame.siteOf(at) };
    this.noted.set(JSON.stringify(noted), noted);
  }
}

const NOTHING: Pick<Noted, 'operands' | 'given' | 'parameters'> = { operands: [], given: [], parameters: [] };

function byLength(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : 1);
}

/** What a library gives to a callback has a made-up name, which only a rule for that callback would keep. */
function libraryName(names: readonly string[]): string | undefined {
  return names
    .filter((name) => !name.startsWith('?') && PLAIN_NAME.test(name) && !/\.callback\(\)|[)\]]$/.test(name))
    .sort(byLength)[0];
}

/** The longest name that a pattern can hold is the least likely to be another function's too. */
function ownName(frame: Frame, id: string): string | undefined {
  const { packageName } = frame.program.header(fileOf(id));
  const names = namesOfCode(frame, 'function', id).filter((name) => PLAIN_NAME.test(name));
  const inPackage =
    packageName === undefined ? [] : names.filter((name) => name.startsWith(`${packageName}.`));
  return inPackage.sort(byLength)[0] ?? names.sort(byLength).at(-1);
}

/** A method of one of the project's types is taken for a library's if nothing implements it. */
function declarationOf(frame: Frame, { receiver, method }: Call): string | undefined {
  return (frame.hasTaint ? (receiver?.objects ?? []) : [])
    .flatMap(({ type }) => classesOf(frame, type))
    .flatMap(({ methods }) => methods)
    .find(({ name, hasBody }) => name === method && !hasBody)?.id;
}

/** True for a method of an object that is neither the data itself nor likely to be the project's own. */
function isForeign(frame: Frame, call: Call, names: readonly string[]): boolean {
  return (
    names.every((name) => name.startsWith('?')) &&
    call.receiver?.taints.length === 0 &&
    !frame.book.isStandardMethod(call.method) &&
    likelyTargets(frame, call).length === 0
  );
}

/** `acme . read message` for `acme.readMessage`. */
function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/(?:\(\))?\./g, ' . ')
    .replaceAll('_', ' ')
    .toLowerCase();
}

/** By their names in a rule. A record that is written in the call also gives its fields. */
function operandsOf({ positional, keywords }: Call): Map<string, Value> {
  const direct = [
    ...positional.map((value, position): [string, Value] => [`${position}`, value]),
    ...keywords,
  ];
  const fields = direct.flatMap(([operand, { objects }]) =>
    objects
      .filter(({ isRecord }) => isRecord)
      .flatMap(fieldsOf)
      .map(([key, value]): [string, Value] => [`${operand}.${key}`, value]),
  );
  return new Map([...direct, ...fields].filter(([operand]) => /^[\w$]+(?:\.[\w$]+)?$/.test(operand)));
}

/** Of input, and of what was made from it. A secret or a random number reaching a call says nothing about that call. */
function withData(frame: Frame, operands: ReadonlyMap<string, Value>): string[] {
  const { book } = frame;
  const isUntrusted = (kind: string): boolean =>
    book.isChased(kind) && !book.staysNear(kind) && !book.stopsAtUnknownCalls(kind);
  return [...(frame.hasTaint ? operands : [])].flatMap(([operand, value]) =>
    deepTaints(frame, value).some((taint) => isUntrusted(taint.kind) && book.matters(taint)) ? operand : [],
  );
}

/** Those of the function with the most, among the ones that use any. */
function parametersOfHandlers({ program }: Frame, operands: ReadonlyMap<string, Value>): string[] {
  const lists = [...operands.values()]
    .flatMap(({ objects }) => objects.flatMap(unbound))
    .map(
      ({ target: { code } }) => (code?.kind === 'function' && program.signature(code.id)?.parameters) || [],
    )
    .filter((parameters) => parameters.some(({ isUsed }) => isUsed));
  return (lists.sort((a, b) => b.length - a.length)[0] ?? []).map(({ name }) => name);
}
