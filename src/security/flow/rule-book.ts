// One language's rules and a team's own, arranged for look-up.
import { remember } from '../../base/collections';
import type { TeamRules } from '../../config/team-rules';
import { LANGUAGES } from '../../languages/registry';
import type { ChannelRule, Operation, OperationName } from '../rules/operations';
import { alternativesOf, holderOf, lastStepsOf, matchesAny, PatternIndex } from '../rules/patterns';
import { setsFor } from '../rules/rule-sets';
import type {
  CallMatch,
  LibraryModel,
  Misuse,
  RuleSet,
  Rules,
  Sink,
  Source,
  Weakness,
} from '../rules/rule-types';
import { DOUBT, FIRST_WEAKNESS } from './heap/doubts';
import { SAFE, type Safety, safetyOf, type Taint, UNSAFE } from './heap/taint';
import { ANY_STEPS, relevanceOf } from './relevance';

type Having<Rule, Key extends string> = Extract<Rule, Record<Key, unknown>>;

export type CallRule =
  | { role: 'source'; rule: Source & CallMatch }
  | { role: 'sink'; rule: Having<Sink, 'call'> }
  | { role: 'misuse'; rule: Having<Misuse, 'call'> }
  | { role: 'model'; rule: LibraryModel }
  | { role: 'channel'; rule: Having<ChannelRule, 'call'> & CallMatch };

/** A rule from a team's settings. It also applies to the project's own functions, and matches the end of a name. */
export type TeamCall = { call: string } & (
  | { role: 'source' }
  | { role: 'sanitizer'; safety: Safety }
  | { role: 'sink'; weakness: string; argument: number | undefined }
);

/** What data is, beside what it is safe for: it holds no `'`, which is enough only between two of them. */
export const HAS_NO_QUOTE: Safety = 1n;
/** The kind of data of a source that names none. */
export const INPUT = 'input';
/** The kind of what a published package's public functions are given. */
export const ARGUMENT = 'argument';
/** The kind of an error that a library throws about the input that it was given. */
export const EXCEPTION = 'exception';
/** Counts among the weaknesses, to give data a bit that says its fields' constraints were enforced. */
export const VALIDATED = '%validated';
/** Likewise, for escaping that holds only in some places. */
export const ESCAPED = {
  /** Only for a page's text and quoted attributes. */
  forText: '%escaped for text',
  /** Both its kinds of quotes are escaped. */
  quotes: '%escaped quotes',
  /** Its tags were taken out. That protects an attribute only if it is also escaped `forAttribute`. */
  tags: '%stripped of tags',
  forAttribute: '%escaped for an attribute',
} as const;
/** Likewise: it starts so that it cannot be a `javascript:` address. */
export const HAS_SCHEME = '%has scheme';
/** The kind of a number that input gives. */
export const SIZE = 'size';
const KNOWN_LIBRARY = '%covered';
const LISTS = [
  'sources',
  'parameters',
  'sinks',
  'misuses',
  'models',
  'constraints',
  'operations',
  'collections',
  'namespaces',
  'globals',
  'channels',
  'libraries',
] as const;

const books = new WeakMap<Rules, Map<string, RuleBook>>();

/** Projects with the same rules share a book. */
export function bookFor(rules: Rules, language: string, team: TeamRules): RuleBook {
  const known = books.get(rules) ?? new Map<string, RuleBook>();
  books.set(rules, known);
  return remember(known, language + JSON.stringify(team), () => new RuleBook(rules, language, team));
}

export class RuleBook {
  readonly rules: RuleSet;
  /** The team's part of them. */
  readonly teamRules: RuleSet | undefined;
  readonly calls = new PatternIndex<CallRule>();
  /** Those of `calls` that are the team's. */
  readonly teamCalls = new PatternIndex<CallRule>();
  readonly reads = new PatternIndex<Having<Source, 'read'>>();
  readonly assignments = new PatternIndex<Having<Sink | Misuse, 'assign'>>();
  readonly targets: Having<Sink | Misuse, 'target'>[];
  readonly keys: Having<Sink, 'key'>[];
  readonly returns: Having<Sink, 'returnedBy'>[];
  readonly listeners: Having<ChannelRule, 'listener'>[];
  readonly templates: Having<ChannelRule, 'inherits'>[];
  readonly quietChannels: ReadonlySet<string>;
  readonly returnedTemplates: Having<ChannelRule, 'returnedBy'>[];
  /** The `key` of each source that has one. */
  readonly keyPatterns: RegExp[];
  readonly settings: { calls: TeamCall[]; parameters: Set<string> };
  readonly hasTeamRules: boolean;
  /** The weaknesses that each of these rules out. */
  readonly safeWhen: Record<'text' | 'host' | 'path' | 'quoted', Safety>;
  /** The weaknesses that a size can cause, and the last names of the calls where it does. */
  readonly sizes: { safety: Safety; calls: string[] };
  private readonly weaknesses: string[];
  private readonly holders = new PatternIndex<string>();
  private readonly operations = new Map<string, Operation[]>();
  private readonly members = new Map<string, OperationName | undefined>();
  private readonly answers = new Map<string, Map<string, boolean>>();
  private readonly givers = new Map<string, RegExp>();
  private sourceHolders: string[] | undefined;
  private sourceSteps: Set<string> | undefined;
  private readonly relevant = new Map<string, string>();
  private relevance: ((name: string) => string) | undefined;

  constructor(
    private readonly all: Rules,
    language: string,
    team: TeamRules,
    /** A value keeps a library's name that no rule has, so that one can be written for it. */
    private readonly keepsNames = false,
  ) {
    const [builtIn, teams] = [setsFor(all.builtIn, language), setsFor(all.team, language)];
    const own = teams.length > 0 ? joined(teams) : undefined;
    this.teamRules = own;
    const harmless = builtIn.map(({ harmlessTypes }) => harmlessTypes.source).join('|');
    this.rules = { ...joined([...teams, ...builtIn]), harmlessTypes: new RegExp(harmless || '(?!)') };
    const { sources, sinks, misuses, channels } = this.rules;
    this.weaknesses = [
      ...Object.keys(all.weaknesses),
      ...team.sinks.map(({ cwe }) => `cwe-${cwe}`),
      VALIDATED,
      ...Object.values(ESCAPED),
      HAS_SCHEME,
    ];
    const when = (trait: Weakness['safeWhen'][number]): Safety =>
      this.safetyWhere(({ safeWhen }) => safeWhen.includes(trait));
    this.safeWhen = {
      text: when('text'),
      host: when('host-is-settled'),
      path: when('inside-folder'),
      quoted: when('quoted-without-quotes'),
    };

    this.sizes = {
      safety: this.safetyWhere(({ from }) => from.includes(SIZE)),
      calls: sinks.flatMap((sink) =>
        'call' in sink && this.reaches(SIZE, sink) ? lastStepsOf(sink.call) : [],
      ),
    };

    addCalls(this.calls, this.rules);
    if (own) {
      addCalls(this.teamCalls, own);
    }
    const read = sources.filter((rule) => 'read' in rule);
    for (const rule of read) {
      this.reads.add(rule.read, rule);
    }
    for (const rule of [...sinks, ...misuses].filter((other) => 'assign' in other)) {
      this.assignments.add(rule.assign, rule);
    }
    for (const { holder, name } of channels.filter((rule) => 'holder' in rule)) {
      this.holders.add(holder, name);
    }
    this.keyPatterns = read.flatMap(({ key }) => key ?? []);
    this.targets = [...sinks, ...misuses].filter((rule) => 'target' in rule);
    this.keys = sinks.filter((rule) => 'key' in rule);
    this.returns = sinks.filter((rule) => 'returnedBy' in rule);
    this.listeners = channels.filter((rule) => 'listener' in rule);
    this.templates = channels.filter((rule) => 'inherits' in rule);
    this.quietChannels = new Set(channels.flatMap((rule) => ('quiet' in rule ? rule.name : [])));
    this.returnedTemplates = channels.filter((rule) => 'returnedBy' in rule);
    this.settings = this.fromSettings(team, language);
    this.hasTeamRules = own !== undefined || this.settings.calls.length > 0;
  }

  safetyFor(weaknesses: readonly string[] | 'all' = []): Safety {
    return weaknesses === 'all'
      ? SAFE
      : weaknesses
          .filter((name) => this.weaknesses.includes(name))
          .reduce(
            (safety, name) => safety | (FIRST_WEAKNESS << BigInt(this.weaknesses.indexOf(name))),
            UNSAFE,
          );
  }

  /** What data is safe for once this text is known to be absent from it. */
  safetyWithout(text: string): Safety {
    return text === "'" ? HAS_NO_QUOTE : this.safetyWhere(({ needsText }) => needsText.includes(text));
  }

  causes(kind: string, weakness: string): boolean {
    return (this.all.weaknesses[weakness]?.from ?? [INPUT]).includes(kind);
  }

  reaches(
    kind: string,
    { weakness, notFrom, alsoFrom }: Pick<Sink, 'weakness' | 'notFrom' | 'alsoFrom'>,
  ): boolean {
    return (this.causes(kind, weakness) || (alsoFrom?.includes(kind) ?? false)) && !notFrom?.includes(kind);
  }

  /** Those that a conversion to a number leaves. */
  surviving(taints: readonly Taint[]): readonly Taint[] {
    return taints.length === 0
      ? taints
      : taints.filter(({ kind }) => this.all.kinds[kind]?.survivesConversion);
  }

  /** False for data that guards have shown to be one of the known values. */
  matters(taint: Taint): boolean {
    return safetyOf(taint) !== SAFE;
  }

  stopsAtUnknownCalls(kind: string): boolean {
    return this.all.kinds[kind]?.stopsAtUnknownCalls ?? false;
  }

  /** Numerical code passes random values everywhere, so such a kind is followed only as far as clean calls are. */
  isChased(kind: string): boolean {
    return this.all.kinds[kind]?.givenBy === undefined;
  }

  isKind(name: string): boolean {
    return Object.hasOwn(this.all.kinds, name);
  }

  staysNear(kind: string): boolean {
    return this.all.kinds[kind]?.staysNear ?? false;
  }

  /** The doubts that new data of this kind starts with. */
  doubtsOf(kind: string): Safety {
    return this.all.kinds[kind]?.needsJoining ? DOUBT.whole : UNSAFE;
  }

  needsJoining(kind: string, weakness: string): boolean {
    return this.all.weaknesses[weakness]?.joinedFrom.includes(kind) ?? false;
  }

  isMendedAtSource(weakness: string): boolean {
    return this.all.weaknesses[weakness]?.mendedAtSource ?? false;
  }

  isGivenBy(kind: string, functionName: string): boolean {
    const words = this.all.kinds[kind]?.givenBy;
    return (
      words === undefined ||
      remember(this.givers, words, () => new RegExp(words, 'i')).test(functionName.replaceAll('_', ''))
    );
  }

  operationsFor(method: string): readonly Operation[] {
    return remember(this.operations, method, () =>
      this.rules.operations.filter((operation) => operation.method && matchesAny(operation.method, [method])),
    );
  }

  memberDoes(name: string): OperationName | undefined {
    if (!this.members.has(name)) {
      this.members.set(
        name,
        this.rules.operations.find(({ member }) => member && matchesAny(member, [name]))?.does,
      );
    }
    return this.members.get(name);
  }

  /** True for what the language's own text and collections offer, by this very name. */
  isStandardMethod(method: string): boolean {
    return this.operationsFor(method).some((operation) =>
      alternativesOf(operation.method ?? '').includes(method),
    );
  }

  isCollection(names: readonly string[]): boolean {
    return this.someName(
      'collection',
      names,
      (name) => !name.startsWith('?') && matchesAny(this.rules.collections, [name]),
    );
  }

  isNamespace(names: readonly string[]): boolean {
    return this.someName('namespace', names, (name) => matchesAny(this.rules.namespaces, [name]));
  }

  /** True for a value of a library that no rule file covers. */
  isOfUnknownLibrary(names: readonly string[]): boolean {
    const own = names.filter((name) => !name.startsWith('?'));
    const isKnown = (name: string): boolean =>
      name.startsWith(KNOWN_LIBRARY) ||
      name.includes(ANY_STEPS) ||
      this.rules.libraries.some(({ packages }) => packages.some((prefix) => name.startsWith(prefix)));
    return own.length > 0 && !this.someName('library', own, isKnown);
  }

  /** True for a request and its like: a value that untrusted data can be read from, or a handler be given to. */
  holdsSource(names: readonly string[]): boolean {
    this.sourceHolders ??= [
      ...this.rules.sources
        .filter(({ kind = INPUT }) => this.isChased(kind) && !this.staysNear(kind))
        .flatMap((rule) =>
          'call' in rule
            ? alternativesOf(rule.call).map(holderOf)
            : alternativesOf(rule.read).map((name) => (rule.key ? name : holderOf(name))),
        ),
      ...this.rules.models
        .filter(
          ({ callback, writes }) =>
            callback?.some((name) => name && !this.staysNear(name)) || (writes && !writes.from),
        )
        .flatMap(({ call }) => alternativesOf(call).map(holderOf)),
      ...this.rules.channels.flatMap((rule) => ('holder' in rule ? alternativesOf(rule.holder) : [])),
    ].filter((holder) => /\w/.test(holder));
    const { sourceHolders } = this;
    return this.someName('source', names, (name) => matchesAny(sourceHolders, [name]));
  }

  /** True for the last step of a source of input. */
  isSourceStep(step: string): boolean {
    this.sourceSteps ??= new Set(
      this.rules.sources
        .filter(({ kind = INPUT }) => kind === INPUT)
        .flatMap((rule) => lastStepsOf('call' in rule ? rule.call : rule.read)),
    );
    return this.sourceSteps.has(step);
  }

  mayHoldChannel(step: string): boolean {
    return this.holders.has(step);
  }

  channelHeldBy(names: readonly string[]): string | undefined {
    return this.holders.find(names)[0];
  }

  /** Leaves out the names that no rule can go by, but not the fact that a library made the value. */
  namesThatMatter(names: readonly string[]): string[] {
    if (names.length === 0) {
      return [];
    }
    this.relevance ??= relevanceOf(this.rules);
    const { relevance } = this;
    const kept = [
      ...new Set(names.flatMap((name) => remember(this.relevant, name, () => relevance(name)) || [])),
    ];
    const collection = this.isCollection(kept) ? undefined : names.find((name) => this.isCollection([name]));
    const isNamed = (some: readonly string[]): boolean => some.some((name) => !name.startsWith('?'));
    const origin =
      isNamed(names) && !isNamed(kept) && (this.isOfUnknownLibrary(names) ? '%library' : KNOWN_LIBRARY);
    const standIn = collection ?? ((origin && this.keepsNames && names.find(isShortName)) || origin);
    return [...kept, ...(standIn ? [standIn] : [])].sort();
  }

  private someName(question: string, names: readonly string[], test: (name: string) => boolean): boolean {
    const answers = remember(this.answers, question, () => new Map());
    return names.some((name) => remember(answers, name, () => test(name)));
  }

  private safetyWhere(test: (weakness: Weakness) => boolean): Safety {
    return this.safetyFor(
      Object.entries(this.all.weaknesses).flatMap(([name, weakness]) => (test(weakness) ? name : [])),
    );
  }

  private fromSettings({ sources, sinks, sanitizers }: TeamRules, language: string): RuleBook['settings'] {
    const ours = <Rule extends { language: string }>(rules: readonly Rule[]): Rule[] =>
      rules.filter((rule) => LANGUAGES.namesFor(language).includes(rule.language));
    const withCwe = (cwe: number): string[] => [
      ...Object.entries(this.all.weaknesses).flatMap(([name, weakness]) =>
        weakness.cwe === cwe && this.causes(INPUT, name) ? name : [],
      ),
      `cwe-${cwe}`,
    ];
    const safetyOf = (cwe: number | undefined): Safety =>
      this.safetyFor(
        cwe === undefined ? 'all' : withCwe(cwe).filter((name) => this.weaknesses.includes(name)),
      );
    const calls: TeamCall[] = [
      ...ours(sources).flatMap(({ call }): TeamCall[] => (call ? [{ role: 'source', call }] : [])),
      ...ours(sanitizers).map(
        ({ call, cwe }): TeamCall => ({ role: 'sanitizer', call, safety: safetyOf(cwe) }),
      ),
      ...ours(sinks).map(
        ({ call, cwe, argument }): TeamCall => ({
          role: 'sink',
          call,
          argument,
          weakness: withCwe(cwe)[0] ?? '',
        }),
      ),
    ];
    return { calls, parameters: new Set(ours(sources).flatMap(({ parameter }) => parameter ?? [])) };
  }
}

/** What is no list comes from the last that has it. */
function joined(sets: readonly RuleSet[]): RuleSet {
  const lists = LISTS.map((list) => [list, sets.flatMap((set): readonly unknown[] => set[list])]);
  return Object.assign({}, ...sets, Object.fromEntries(lists)) as RuleSet;
}

/** A chain of calls must not give each of its links a context of its own. */
function isShortName(name: string): boolean {
  return !name.startsWith('?') && name.length < 100 && (name.match(/\(\)|\[\]/g) ?? []).length <= 2;
}

function addCalls(
  index: PatternIndex<CallRule>,
  { sources, sinks, misuses, models, channels }: RuleSet,
): void {
  const rules: CallRule[] = [
    ...sources.filter((rule) => 'call' in rule).map((rule): CallRule => ({ role: 'source', rule })),
    ...sinks.filter((rule) => 'call' in rule).map((rule): CallRule => ({ role: 'sink', rule })),
    ...misuses.filter((rule) => 'call' in rule).map((rule): CallRule => ({ role: 'misuse', rule })),
    ...models.map((rule): CallRule => ({ role: 'model', rule })),
    ...channels.filter((rule) => 'call' in rule).map((rule): CallRule => ({ role: 'channel', rule })),
  ];
  for (const found of rules) {
    index.add(found.rule.call, found);
  }
}
