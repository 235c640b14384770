// Which files and functions are worth solving for their own sake. It follows from the rules: a file must hold the
// words of a source or of a misuse. Other code is read only when data is followed into it.

import { remember } from '../../base/collections';
import type { FileModel, FunctionModel } from '../../code/model/file-model';
import { withAccessors } from '../../code/model/properties';
import type { Semantics } from '../../code/model/semantics';
import { written } from '../../code/model/walk';
import { USE, usesOf, wordsIn } from '../../code/model/words';
import { alternativesOf, holderOf, lastStep, lastStepsOf } from '../rules/patterns';
import type { CallMatch, ParameterRule, Pattern, Sink, Source } from '../rules/rule-types';
import { UNKNOWN_TEXT } from './heap/value';
import { DISTINCTIVE_NAME } from './interpreter/dispatch';
import { INPUT, type RuleBook } from './rule-book';

/** A word, or a test that one of the words must pass. */
type Need = string | ((word: string) => boolean);

export interface Trigger {
  /** All must be in the file. */
  needs: Need[];
  /** It must be in the function. Without one, any function will do. */
  mark?: Need | undefined;
  path?: Pick<RegExp, 'test'> | undefined;
  /** Variables that must each be used in one of these ways. Their words alone are too common. */
  uses?: { of: Need; ways: readonly string[] }[] | undefined;
  /** Against each of the file's quoted names. */
  text?: Pick<RegExp, 'test'> | undefined;
  /** Each must be in the file's text. */
  phrases?: Pick<RegExp, 'test'>[] | undefined;
}

const QUOTED_NAME = /(?<=['"`])[\w. -]{1,60}(?=['"`])/g;
const MAX_QUOTED = 300;
const MAX_REMEMBERED = 100_000;
const NO_NEEDS: readonly Need[] = [];
const ALWAYS: Trigger[] = [{ needs: [] }];

/** Every way to take one choice of each part. The first that has a mark gives it. */
function product(...parts: readonly Trigger[][]): Trigger[] {
  return parts
    .filter((part) => part !== ALWAYS)
    .reduce(
      (all, part) =>
        all.flatMap(({ needs, mark, uses = [], text, phrases = [] }) =>
          part.map((more) => ({
            needs: [...needs, ...more.needs],
            mark: mark ?? more.mark,
            uses: [...uses, ...(more.uses ?? [])],
            text: text ?? more.text,
            phrases: [...phrases, ...(more.phrases ?? [])],
          })),
        ),
      ALWAYS,
    );
}

/** A test of a file's text: whether what follows one of its quotation marks can be such a text. */
function startsQuoted(pattern: RegExp): Pick<RegExp, 'test'> {
  const test = (text: string): boolean => {
    for (const { 0: quote, index } of text.matchAll(/['"`]/g)) {
      const rest = text.slice(index + 1, index + MAX_QUOTED).replace(/^(?:\\[nrt]|\\\n|['"]{2})+/, '');
      if (pattern.test(rest) || pattern.test(rest.slice(0, rest.indexOf(quote)))) {
        return true;
      }
    }
    return false;
  };
  return { test };
}

function triggerOf(needs: Need[]): Trigger {
  return { needs, mark: needs.at(-1) };
}

/** How a built-in function, or the members of a value that no import names, look in the text. */
function phrasesOf(name: string): RegExp[] {
  if (/^\w+$/.test(name)) {
    return [new RegExp(String.raw`^(?![ \t]*(?:>>>|#))(?:.*[=(,[]|[ \t]*return)?[ \t]*${name}\(`, 'm')];
  }
  const [members] = (/^[?*]/.test(name) && /\w*(?:\.(?:\w+|\*(?=\.)))+/.exec(name)) || [];
  const source = members?.replaceAll('.', String.raw`\.`).replaceAll('*', String.raw`\w+`);
  // The first word may be a variable's, whose value another can hold.
  const isChain = (members?.split('.').length ?? 0) > 2;
  return source ? [new RegExp(String.raw`${isChain ? source : source.replace(/^\w+/, '')}\b`)] : [];
}

const known = new WeakMap<RuleBook, Map<string, Triggers>>();

/** For where rules start, or with a kind of data, for where that kind can end. */
export function triggersOf(book: RuleBook, semantics?: Semantics, kind?: string): Triggers {
  const own = known.get(book) ?? new Map<string, Triggers>();
  known.set(book, own);
  return remember(own, kind ?? '', () => new Triggers(book, semantics, kind));
}

export class Triggers {
  /** By one of their needs. */
  private readonly triggers = new Map<Need, Trigger[]>();
  private readonly tests = new Map<string | RegExp, (word: string) => boolean>();
  private readonly passed = new Map<string, readonly Need[]>();
  private readonly ofNames = new Map<string, Trigger>();
  private readonly always: Trigger[] = [];
  /** The patterns of all rules that need no data to come from elsewhere. */
  private starts: CallMatch[] = [];

  constructor(
    private readonly book: RuleBook,
    private readonly semantics?: Semantics,
    kind?: string,
  ) {
    if (kind === undefined) {
      this.addStarts();
    } else {
      this.add(this.sinksOf(kind).flatMap((sink) => this.ofSink(sink)));
    }
  }

  private sinksOf(kind: string): Sink[] {
    return this.book.rules.sinks.filter((sink) => this.book.reaches(kind, sink));
  }

  /** What a handler returns or sends is left out, as only a request leads there. */
  private ofSink(sink: Sink): Trigger[] {
    if ('call' in sink) {
      // A call of any name that is known by the text that it is given, such as a statement.
      const told = sink.when?.find(({ on, matches, not }) => on === sink.operand && matches && !not)?.matches;
      const isWritten =
        told instanceof RegExp && !told.source.includes(UNKNOWN_TEXT) && !told.test(UNKNOWN_TEXT);
      const phrases = isWritten ? [startsQuoted(told)] : undefined;
      return product(this.ofCall({ call: sink.call }), [{ needs: [], phrases }]);
    }
    return 'assign' in sink ? this.ofPattern(sink.assign) : 'key' in sink ? [triggerOf([sink.key])] : [];
  }

  private addStarts(): void {
    const { book } = this;
    const { sources, parameters, misuses, models, channels } = book.rules;
    const { calls, parameters: names } = book.settings;
    const giving: CallMatch[] = [
      ...models.filter(({ callback, writes }) => callback || (writes && !writes.from)),
      ...channels.flatMap((rule) => ('holder' in rule ? { call: rule.holder } : [])),
    ];
    this.starts = [
      ...giving,
      ...sources.map((rule) => ('call' in rule ? rule : { call: rule.read })),
      ...misuses.flatMap((rule) => ('call' in rule ? rule : 'assign' in rule ? { call: rule.assign } : [])),
    ];
    this.add(sources.flatMap((source) => this.ofSource(source)));
    for (const source of sources) {
      const steps = 'read' in source && source.typedElsewhere ? lastStepsOf(source.read) : [];
      this.add(
        steps.map((step) => triggerOf([step])),
        source.typedElsewhere,
      );
    }
    this.add(giving.flatMap((rule) => this.ofCall(rule)));
    // A team's client may be made in one file, and handed its handlers in others.
    this.add(
      (book.teamRules?.models ?? []).flatMap(({ call, callback }) => (callback ? this.ofHolders(call) : [])),
    );
    this.add(
      [...names, ...calls.flatMap(({ role, call }) => (role === 'source' ? lastStep(call) : []))].map(
        (name) => triggerOf(this.wordsOf(name)),
      ),
    );
    for (const rule of parameters.filter(({ isService }) => !isService)) {
      this.add(this.ofParameter(rule), rule.path);
    }
    for (const rule of misuses) {
      const triggers =
        'call' in rule
          ? this.ofCall(rule)
          : 'assign' in rule
            ? this.ofPattern(rule.assign)
            : this.ofRegExp(rule.target);
      this.add(triggers, 'path' in rule ? rule.path : undefined);
    }
  }

  fired(path: string, written: ReadonlySet<string>, text: string): Trigger[] {
    const words = this.semantics?.hasProperties ? new Set([...written].flatMap(withAccessors)) : written;
    const met = new Set<Need>();
    for (const word of words) {
      for (const need of this.needsMetBy(word)) {
        met.add(need);
      }
    }
    const isMet = (need: Need): boolean => (typeof need === 'string' ? words.has(need) : met.has(need));
    const candidates = [...this.always, ...[...met].flatMap((need) => this.triggers.get(need) ?? [])];
    const found = new Map<Need, Set<string>>();
    const usesOfAll = (need: Need): Set<string> =>
      new Set(
        (typeof need === 'string' ? [need] : [...words].filter(need)).flatMap((word) => usesOf(text, word)),
      );
    const isUsed = ({ uses = [] }: Trigger): boolean =>
      uses.every(({ of, ways }) => ways.some((way) => remember(found, of, () => usesOfAll(of)).has(way)));
    let quoted: string[] | undefined;
    const isQuoted = ({ text: name }: Trigger): boolean => {
      quoted ??= name && (text.match(QUOTED_NAME) ?? []);
      return !name || (quoted ?? []).some((other) => name.test(other));
    };
    const phrased = new Map<object, boolean>();
    return candidates.filter(
      (trigger) =>
        trigger.needs.every(isMet) &&
        (trigger.path?.test(path) ?? true) &&
        (trigger.phrases ?? []).every((phrase) => remember(phrased, phrase, () => phrase.test(text))) &&
        isUsed(trigger) &&
        isQuoted(trigger),
    );
  }

  /** A test for the functions in which one of these triggers' rules may apply. */
  marks(fired: readonly Trigger[], { declarations }: FileModel): (code: FunctionModel) => boolean {
    const marks = new Set(fired.map(({ mark }) => mark));
    const isOne = (word: string): boolean =>
      marks.has(word) || this.needsMetBy(word).some((need) => marks.has(need));
    const isMark = this.semantics?.hasProperties
      ? (word: string): boolean => withAccessors(word).some(isOne)
      : isOne;
    const holdsMark = (text: string): boolean =>
      /^[\w$]*$/.test(text) ? isMark(text) : [...wordsIn(text)].some(isMark);
    for (const [name, { value, type }] of declarations) {
      // An alias stands for what it names.
      if ([value, type].some((part) => part && part.kind !== 'call' && holdsMark(written(part)))) {
        marks.add(name);
      }
    }
    return ({ words, definition }) =>
      marks.has(undefined) || isMark(definition.name) || [...words].some(holdsMark);
  }

  private needsMetBy(word: string): readonly Need[] {
    const known = this.passed.get(word);
    if (known) {
      return known;
    }
    const needs: Need[] = this.triggers.has(word) ? [word] : [];
    for (const test of this.tests.values()) {
      if (test(word)) {
        needs.push(test);
      }
    }
    // Most words meet nothing, and a large project has a great many.
    if (this.passed.size >= MAX_REMEMBERED) {
      this.passed.clear();
    }
    this.passed.set(word, needs.length > 0 ? needs : NO_NEEDS);
    return needs;
  }

  private add(choices: readonly Trigger[], path?: Trigger['path']): void {
    for (const { needs, mark, uses, text, phrases } of choices) {
      const key =
        needs.filter((need) => typeof need === 'string').sort((a, b) => b.length - a.length)[0] ?? needs[0];
      (key === undefined ? this.always : remember(this.triggers, key, () => [])).push({
        needs,
        mark,
        path,
        uses,
        text,
        phrases,
      });
    }
  }

  /** A word beside a `*` is the start or the end of one. */
  private wordsOf(name: string): Need[] {
    const implicit = this.semantics?.implicitPackages?.find((prefix) => name.startsWith(`${prefix}.`)) ?? '';
    return [...name.slice(implicit.length).matchAll(/(\*?)([\p{L}_$][\p{L}\p{N}_$]*)(?=(\*?))/gu)].map(
      ([, before, word = '', after]) => {
        const fits = (other: string): boolean =>
          before && after ? other.includes(word) : before ? other.endsWith(word) : other.startsWith(word);
        return before || after ? remember(this.tests, `${before}${word}${after}`, () => fits) : word;
      },
    );
  }

  private ofPattern(pattern: Pattern | undefined): Trigger[] {
    return pattern === undefined
      ? ALWAYS
      : alternativesOf(pattern).map((name) => remember(this.ofNames, name, () => this.ofName(name)));
  }

  /** Nothing imports a global of the language, so its word is next to that of its member. */
  private ofName(name: string): Trigger {
    const needs = this.wordsOf(name);
    const isGlobal = (need: Need | undefined): boolean =>
      typeof need === 'string' && this.book.rules.globals.includes(need);
    const position = isGlobal(needs[0]) ? Math.max(0, needs.slice(0, -1).findLastIndex(isGlobal)) : -1;
    const [of, step = USE.member] = position === -1 ? [] : needs.slice(position);
    if (name.includes(' ')) {
      return { ...triggerOf(needs), text: { test: (quoted) => quoted === name } };
    }
    return of && typeof step === 'string'
      ? { needs, mark: of, uses: [{ of, ways: [step, USE.aliased] }] }
      : { ...triggerOf(needs), phrases: this.semantics?.spellsOutNames ? phrasesOf(name) : undefined };
  }

  /** A parameter that is missing or taken apart has no word. */
  private ofRegExp(pattern: RegExp | undefined): Trigger[] {
    const isFree = !pattern || pattern.test('') || pattern.test('%argument0');
    return isFree
      ? ALWAYS
      : [triggerOf([remember(this.tests, pattern, () => (word: string) => pattern.test(word))])];
  }

  private ofCall({ call, when = [] }: CallMatch): Trigger[] {
    const present = when.filter(({ off, not, labelled }) => !off && !not && !labelled);
    const operands = present.map(({ on }) =>
      on
        .split('|')
        .map((choice) => ({ needs: this.wordsOf(choice.replace(/^(this|last)\b|\b\d+\+?/g, '')) })),
    );
    const texts = present.map(({ is }): Trigger[] => [
      typeof is === 'string'
        ? {
            needs: this.wordsOf(is),
            text: /^\w+$/.test(is) ? { test: (name: string) => name === is } : undefined,
          }
        : { needs: [] },
    ]);
    return product(
      this.ofPattern(call),
      ...operands,
      ...texts,
      ...present.map(({ named }) => this.ofPattern(named)),
      ...present.map(({ written, near }) => this.ofRegExp(written ?? near).map(({ needs }) => ({ needs }))),
    );
  }

  private ofSource(source: Source): Trigger[] {
    const pattern = 'call' in source ? source.call : source.read;
    const whole =
      'call' in source ? this.ofCall(source) : product(this.ofRegExp(source.key), this.ofPattern(pattern));
    const kind = source.kind ?? INPUT;
    if (kind !== INPUT) {
      const keys =
        'call' in source
          ? (source.when ?? []).map(({ matches, not }) => this.ofKey(not ? undefined : matches))
          : [];
      return product(
        whole,
        ...keys,
        this.book.isChased(kind) && !this.book.staysNear(kind) ? ALWAYS : this.ofUses(kind),
      );
    }
    // A file may only hand a request on, or read one that it has got from another file.
    const steps = [...new Set(alternativesOf(pattern).map(lastStep))].filter((step) =>
      DISTINCTIVE_NAME.test(step),
    );
    return [...whole, ...this.ofHolders(pattern), ...steps.map((step) => triggerOf([step]))];
  }

  private ofHolders(pattern: Pattern): Trigger[] {
    return [...new Set(alternativesOf(pattern).map(holderOf))]
      .map((holder) => this.ofName(holder))
      .filter(({ needs }) => needs.length >= 2);
  }

  /** The key is text, in which a word can have other characters around it. */
  private ofKey(pattern: RegExp | undefined): Trigger[] {
    const needs = pattern
      ? [remember(this.tests, pattern, () => (word: string) => pattern.test(word)), 'key', 'KEY']
      : [];
    return pattern ? needs.map((need) => ({ needs: [need] })) : ALWAYS;
  }

  /** Data that is not chased must be used in its own file, or be handed out by a function whose name says so. */
  private ofUses(kind: string): Trigger[] {
    const sinks = this.sinksOf(kind);
    const isGiver = (word: string): boolean =>
      !this.book.staysNear(kind) && /[a-z](_[a-z]|[A-Z])/.test(word) && this.book.isGivenBy(kind, word);
    const tests = sinks.flatMap((sink) =>
      'target' in sink ? sink.target : ('returnedBy' in sink && sink.returnedBy.functionName) || [],
    );
    const steps = new Set(
      sinks.flatMap((sink) =>
        alternativesOf(('call' in sink && sink.call) || ('assign' in sink && sink.assign) || []).map(
          (name) => this.wordsOf(name).at(-1) ?? '',
        ),
      ),
    );
    const isUse = (word: string): boolean =>
      isGiver(word) || steps.has(word) || tests.some((test) => test.test(word));
    return [{ needs: [remember(this.tests, `uses ${kind}`, () => isUse)] }];
  }

  /** A parameter that is known only by its name matters where the file does with it what a rule starts from. */
  private ofGuess({
    name,
    gives,
    annotation,
    functionAnnotation,
    functionName,
    base,
    path,
  }: ParameterRule): Trigger[] {
    const [of] = this.ofRegExp(name)[0]?.needs ?? [];
    if (!of || !gives || (annotation ?? functionAnnotation ?? functionName ?? base ?? path)) {
      return ALWAYS;
    }
    const below = (pattern: Pattern): string[] =>
      alternativesOf(pattern).flatMap((whole) => (whole.startsWith(gives) ? whole.slice(gives.length) : []));
    const starts = this.starts.flatMap(({ call, when }) =>
      below(call).flatMap((rest) => {
        const use = { of, ways: [/^\.(\w+)(?!\w*\*)/.exec(rest)?.[1] ?? USE.member, USE.aliased] };
        // Such a call is told from its many namesakes by the name of a header or a cookie.
        const text = when?.find(({ on, not }) => on === '0' && !not)?.matches;
        return this.ofCall({ call: `?${rest}`, when }).map(({ needs }) => ({ needs, uses: [use], text }));
      }),
    );
    const whole = { needs: [], uses: [{ of, ways: [USE.passed, USE.aliased] }] };
    return this.book.holdsSource([gives]) ? [...starts, whole] : starts;
  }

  private ofParameter(rule: ParameterRule): Trigger[] {
    // What a decorator is a method of may come from another file.
    const decorators = lastStepsOf(rule.functionAnnotation ?? []).map((step) => ({
      needs: [`@.${step}`],
      mark: step,
    }));
    // Where methods stand apart from their class, its bases need not be in their file. Their types are.
    const isTelling = this.semantics?.structuralTypes && this.ofPattern(rule.type).every(({ mark }) => mark);
    const type = isTelling || (rule.gives && !rule.base) ? rule.type : undefined;
    return product(
      this.ofPattern(type),
      this.ofGuess(rule),
      this.ofPattern(rule.annotation),
      [...this.ofPattern(rule.functionAnnotation), ...decorators],
      ...[rule.name, rule.previous, rule.functionName].map((pattern) => this.ofRegExp(pattern)),
      this.ofRegExp(rule.next).map(({ needs }) => ({
        needs,
        uses: needs.map((of) => ({ of, ways: [USE.listed] })),
      })),
      this.ofRegExp(rule.heldBy).map(({ needs }) => ({ needs })),
      ...[rule.classAnnotation, type ? undefined : rule.base, rule.mentions].map((pattern) =>
        this.ofPattern(pattern).map(({ needs }) => ({ needs })),
      ),
    );
  }
}
