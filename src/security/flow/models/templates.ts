// Rendering a template is a call of its one function. It is made only with variables that hold untrusted data.

import type { Expression, Span } from '../../../code/ir/ir';
import { idOf } from '../../../code/model/file-model';
import { pathOfReading, RENDER, readingAt } from '../../../code/templates';
import type { ChannelRule } from '../../rules/operations';
import { matchesAny } from '../../rules/patterns';
import { type AbstractObject, MARK } from '../heap/object';
import { mergeTaints, NO_TAINTS, type Taint } from '../heap/taint';
import {
  constantValue,
  joinAll,
  objectValue,
  textsOf,
  UNKNOWN,
  UNKNOWN_TEXT,
  UNSET,
  type Value,
} from '../heap/value';
import { channelBelow, keyedChannel, receivedValue, receivesAny } from '../interpreter/channels';
import { channelsOfBases, unknownInstance } from '../interpreter/classes';
import { evaluate } from '../interpreter/expressions';
import { fieldsOf, newRecord, spreadInto, writeField } from '../interpreter/fields';
import type { Frame } from '../interpreter/frame';
import { deepTaints, isChased } from '../interpreter/searches';
import { cellOf, namesOfType, selfOf, valueOfType } from '../interpreter/variables';
import { applySummary } from '../summaries/apply';
import { contextOf, DETAIL_DEPTH } from '../summaries/context';
import { type Call, callWith, operandValues } from './call';
import { describesFunction, isAnnotated } from './sources';

type Rendering = Extract<ChannelRule, { call: unknown } | { returnedBy: unknown }>;
type Returning = Extract<ChannelRule, { returnedBy: unknown }>;

/** On an object that was made for some templates: the paths of their readings, a line each. */
const PREPARED = `${MARK}template`;
/** The channel of a call by which one template includes another. */
const INCLUDED = 'included';
const MAX_CONSTANT = 20_000;

export function isRendering({ book }: Frame, { name }: ChannelRule): boolean {
  return name === INCLUDED || book.templates.some((rule) => rule.name === name);
}

/** Returns what a constant template leaves unescaped in the call's result. */
export function useTemplate(
  frame: Frame,
  call: Call,
  rule: Extract<ChannelRule, { call: unknown }>,
  result: AbstractObject,
): readonly Taint[] {
  if (rule.sends !== undefined) {
    return render(frame, call, rule, sentBy(frame, call, rule.sends, rule.name === INCLUDED), [result]);
  }
  const holder = joinAll(
    rule.into === undefined ? [objectValue(result)] : operandValues(frame, call, rule.into),
  );
  const readings = readingsFor(frame, call, rule);
  for (const object of readings.length > 0 ? holder.objects : []) {
    frame.memory.write(object.field(PREPARED), constantValue(readings.join('\n')));
  }
  const [name] = rule.as === undefined ? [] : operandValues(frame, call, rule.as);
  for (const value of rule.keeps === undefined ? [] : operandValues(frame, call, rule.keeps)) {
    if (typeof name?.constant === 'string') {
      writeField(frame, holder, name.constant, value, true);
    } else if (!name && value.objects.length > 0 && value.taints.length === 0) {
      spreadInto(frame, holder, value);
    }
  }
  return NO_TAINTS;
}

/** For a framework that renders after its handler has returned. */
export function renderReturned(frame: Frame, returned: Value, at: Span): void {
  const { book, code } = frame;
  const { annotations = [], name } = code.definition;
  for (const rule of code.form === 'function' ? book.returnedTemplates : []) {
    const { functionAnnotation, method } = rule.returnedBy;
    if (functionAnnotation ? annotations.length === 0 : !matchesAny(method ?? [], [name])) {
      continue;
    }
    const variables = [
      ...(returned.objects.length > 0 ? [returned] : []),
      ...parameterVariables(frame, rule),
    ];
    if (
      variables.some((value) => oneByOne(frame, value).length > 0) &&
      describesFunction(frame, rule.returnedBy)
    ) {
      const own =
        functionAnnotation && annotations.find((mark) => isAnnotated(frame, functionAnnotation, [mark]));
      const written = own && argumentOf(own, rule.key?.replace(/^annotation\.?/, ''));
      const key = rule.key?.startsWith('annotation')
        ? written
          ? evaluate(frame, written)
          : UNKNOWN
        : undefined;
      const call = callWith(at, [key ?? returned], code.self ? selfOf(frame) : undefined);
      render(frame, call, key ? { ...rule, key: '0' } : rule, variables, returned.objects);
    }
  }
}

function argumentOf(annotation: Expression, keyword?: string): Expression | undefined {
  const args = annotation.kind === 'call' ? annotation.args : [];
  return (keyword ? args.find(({ name }) => name === keyword) : args[0])?.value;
}

/** The parameters that hold variables, and the forms that were bound, each under the name of its class. */
function parameterVariables(frame: Frame, { holders, forms }: Returning): Value[] {
  return frame.code.definition.parameters.flatMap(({ name, variable = name, type, annotations = [] }) => {
    const given = cellOf(frame, variable).value;
    // One that the function does not use has not been given its type.
    const value = type && given.taints.length > 0 ? valueOfType(frame, given, type) : given;
    const className = forms && value.objects[0]?.type && frame.program.class(value.objects[0].type)?.name;
    if (className) {
      const [own] = annotations.flatMap((mark) => argumentOf(mark) ?? []);
      const title =
        own?.kind === 'constant'
          ? String(own.value)
          : className.replace(/^./, (first) => first.toLowerCase());
      return recordOf(frame, [[title, value]]);
    }
    const mayHold =
      holders && type && value.taints.length === 0 && value.objects.some(({ fields }) => fields);
    return mayHold && matchesAny(holders, namesOfType(frame, type)) ? value : [];
  });
}

/** What a template that is solved for its own sake has: what requests and sessions hold under the names that it uses. */
export function sharedVariables(frame: Frame): Value | undefined {
  const { book, code, environment } = frame;
  const engine = code.definition.name === RENDER ? readingAt(code.file)?.engine : undefined;
  if (engine === undefined) {
    return undefined;
  }
  const names = new Set(
    book.templates.flatMap(({ engines, inherits }) => (engines?.includes(engine) === false ? [] : inherits)),
  );
  return recordOf(
    frame,
    [...code.words].flatMap((word): [string, Value][] => {
      const used = [...names]
        .flatMap((name) => [channelBelow(name, word), keyedChannel(name, '', word)])
        .filter((channel) => environment.received(channel).length > 0 || receivesAny(frame, channel));
      return used.length > 0 ? [[word, joinAll(used.map((channel) => receivedValue(frame, channel)))]] : [];
    }),
  );
}

/** With a `+`, keywords are variables too. An included template is given several sets. */
function sentBy(frame: Frame, call: Call, operand: string, isIncluded: boolean): Value[] {
  if (!operand.endsWith('+')) {
    return operandValues(frame, call, operand);
  }
  const start = Number.parseInt(operand, 10);
  const positional = call.positional.slice(start, isIncluded ? undefined : start + 1);
  return [...positional, recordOf(frame, [...call.keywords]), ...(call.spread ? [call.spread] : [])];
}

function recordOf(frame: Frame, fields: readonly [string, Value][]): Value {
  const record = newRecord(frame);
  for (const [name, value] of fields) {
    writeField(frame, record, name, value);
  }
  return record;
}

function holdsData(frame: Frame, value: Value): boolean {
  const { book } = frame;
  return (
    isChased(frame, [value]) ||
    value.objects.some((object) => channelsOfBases(frame, object).some((base) => receivesAny(frame, base))) ||
    deepTaints(frame, value).some((taint) => book.isChased(taint.kind) && book.matters(taint))
  );
}

/** One variable at a time: contexts stay small, so that fields are kept apart, and pages share their layout's. */
function oneByOne(frame: Frame, variables: Value): Value[] {
  const [self, other] = variables.objects;
  if (frame.semantics.implicitReceiver && self?.type && self.channel && !other) {
    // What this call has not set is as the class's other methods leave it.
    const others = Object.assign(unknownInstance(frame, self.type), { channel: self.channel });
    for (const [name] of fieldsOf(self)) {
      others.field(name).value = UNKNOWN;
    }
    const parts = [...fieldsOf(self).map((field) => recordOf(frame, [field])), objectValue(others)];
    // A caller's own writes come by the channel.
    const isCalled = frame.context.mode === 'call' && receivesAny(frame, self.channel);
    return parts.filter((part) => holdsData(frame, part) || (isCalled && part === parts.at(-1)));
  }
  const isSeenWhole =
    variables.taints.length === 0 &&
    variables.objects.every(
      ({ channel, restValue, type }) => !channel && !type && restValue.taints.length === 0,
    );
  const fields = isSeenWhole ? variables.objects.flatMap(fieldsOf) : [];
  if (fields.length === 0) {
    return holdsData(frame, variables) ? [variables] : [];
  }
  return fields.filter(([, value]) => holdsData(frame, value)).map((field) => recordOf(frame, [field]));
}

function render(
  frame: Frame,
  call: Call,
  rule: Rendering,
  variables: readonly Value[],
  holders: readonly AbstractObject[],
): readonly Taint[] {
  const parts = variables.flatMap((whole) => oneByOne(frame, whole));
  if (parts.length === 0) {
    return NO_TAINTS;
  }
  frame.meet();
  const all = frame.book.templates.find(({ name }) => name === rule.name)?.all;
  const given =
    all === undefined ? parts : [...parts, ...parts.map((part) => recordOf(frame, [[all, part]]))];
  const readings = new Set([...readingsFor(frame, call, rule), ...holders.flatMap(preparedFor)]);
  return [...readings]
    .flatMap((path) => given.map((part) => run(frame, path, part, call)))
    .reduce(mergeTaints, NO_TAINTS);
}

function run(frame: Frame, path: string, variables: Value, { at, method }: Call): readonly Taint[] {
  const signature = frame.program.signature(idOf(path, RENDER));
  if (frame.program.isCut(path)) {
    frame.bounded.add(idOf(path, RENDER));
  }
  if (!signature || (frame.semantics.implicitReceiver && isUnused(variables, signature.words, method))) {
    return NO_TAINTS;
  }
  // Templates include each other more deeply than contexts keep their fields. Without texts, contexts still run out.
  const depth = readingAt(frame.code.file) ? Math.min(frame.context.depth + 1, DETAIL_DEPTH.all) : 0;
  const { context, given } = contextOf(
    frame,
    signature,
    { mode: 'call', reach: 1 },
    [undefined, variables],
    [depth < DETAIL_DEPTH.all ? 'all' : 'data'],
  );
  const summary = frame.solve({ ...context, depth });
  const { isReachable } = frame;
  const result = applySummary(frame, summary, given, () => [frame.step('passed', 'a template', at)]);
  frame.isReachable = isReachable;
  return result?.taints ?? NO_TAINTS;
}

/** Such a template hands its variables on only by the call that renders it, so its words tell which ones it needs. */
function isUnused({ taints, objects }: Value, words: ReadonlySet<string>, rendering: string): boolean {
  const isNamed = (object: AbstractObject): boolean =>
    !object.isRecord || object.restValue !== UNSET || fieldsOf(object).some(([name]) => words.has(name));
  return taints.length === 0 && !words.has(rendering) && !objects.some(isNamed);
}

function knownTexts(value: Value): string[] {
  return value.constant === null ? [] : textsOf(value).filter((text) => !text.includes(UNKNOWN_TEXT));
}

function preparedFor(object: AbstractObject): string[] {
  const paths: string[] = [];
  for (let holder: AbstractObject | undefined = object; holder; holder = holder.origin?.parent) {
    const mark = holder.valueAt(PREPARED);
    paths.push(...(mark === UNSET ? [] : knownTexts(mark).flatMap((text) => text.split('\n'))));
  }
  return paths;
}

function readingsFor(frame: Frame, call: Call, rule: Rendering): string[] {
  const { book, code, program } = frame;
  const language = program.familyOf(frame.language);
  const operand = (part: string | undefined): Value[] =>
    part === undefined ? [] : operandValues(frame, call, part);
  const names = operand(rule.key).flatMap(knownTexts);
  const around = readingAt(code.file);
  if (rule.name === INCLUDED) {
    if (!around) {
      return names.flatMap((name) => program.templates.component(name, code.file));
    }
    const query = { language, engines: [around.engine], from: around.file, isRelative: true };
    return names.flatMap((name) =>
      name === ''
        ? code.file
        : program.templates
            .named(name, query)
            .map((found) => pathOfReading({ ...found, escapedIn: around.escapedIn })),
    );
  }
  const texts = operand('text' in rule ? rule.text : undefined).flatMap(({ constant }) =>
    typeof constant === 'string' && constant.length <= MAX_CONSTANT ? constant : [],
  );
  const file = around?.file ?? code.file;
  return book.templates
    .filter(({ name }) => name === rule.name)
    .flatMap(({ engines, folder, extension, escapedIn }) => [
      ...names
        .flatMap((name) =>
          program.templates.named(name, { language, engines, folder, extension, from: file }),
        )
        .map((found) => pathOfReading({ ...found, escapedIn })),
      ...texts.flatMap((constant) =>
        (engines ?? [])
          .slice(0, 1)
          .map((engine) => pathOfReading({ file, language, engine, escapedIn, constant })),
      ),
    ]);
}
