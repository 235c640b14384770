import type { TeamRules } from '../../config/team-rules';
import { builtInRules } from './built-in';
import { lastStep, PatternIndex } from './patterns';
import type { Behaviour, CallMatch, Misuse, RuleSet, Sink, Source } from './rule-types';
import { SAFE, type Safety, safetyFor, teamSafety, WEAKNESSES } from './safety';

type Having<Rule, Key extends string> = Extract<Rule, Record<Key, unknown>>;

export type CallRule =
  | { role: 'source'; rule: Source & CallMatch }
  | { role: 'sink'; rule: Having<Sink, 'call'> }
  | { role: 'misuse'; rule: Having<Misuse, 'call'> }
  | { role: 'behaviour'; rule: Behaviour };

/** A team's rule. It also applies to the project's own functions, and matches the end of a name. */
export type TeamCall = { call: string } & (
  | { role: 'source' }
  | { role: 'sanitizer'; safety: Safety }
  | { role: 'sink'; rule: string; safety: Safety; argument: number | undefined }
);

/** One language's rules and a team's own, arranged for look-up. */
export class RuleBook {
  readonly calls = new PatternIndex<CallRule>();
  readonly reads = new PatternIndex<Having<Source, 'read'>>();
  readonly assignments = new PatternIndex<Having<Sink | Misuse, 'assign'>>();
  readonly targets: Having<Sink | Misuse, 'target'>[] = [];
  readonly keys: Having<Sink, 'key'>[] = [];
  readonly returns: Having<Sink, 'returnedBy'>[] = [];
  /** The `key` of each source that has one. */
  readonly keyPatterns: RegExp[] = [];
  readonly teamCalls: TeamCall[];
  readonly teamParameters: Set<string>;
  /** Words that show a team's source in a file. */
  readonly teamWords: string[];

  constructor(
    readonly language: string,
    readonly set: RuleSet,
    team: TeamRules,
  ) {
    this.addBuiltIn(set);
    const sources = team.sources.filter((source) => source.language === language);
    this.teamCalls = teamCallsOf(team, language);
    this.teamParameters = new Set(sources.flatMap(({ parameter }) => parameter ?? []));
    this.teamWords = sources.map(({ call, parameter }) => parameter ?? lastStep(call ?? ''));
  }

  private addBuiltIn({ sources, sinks, misuses, behaviours }: RuleSet): void {
    for (const rule of sources) {
      if ('call' in rule) {
        this.calls.add(rule.call, { role: 'source', rule });
      } else {
        this.reads.add(rule.read, rule);
        this.keyPatterns.push(...(rule.key ? [rule.key] : []));
      }
    }
    for (const rule of [...sinks, ...misuses]) {
      if ('call' in rule) {
        this.calls.add(rule.call, 'weakness' in rule ? { role: 'sink', rule } : { role: 'misuse', rule });
      } else if ('assign' in rule) {
        this.assignments.add(rule.assign, rule);
      } else if ('target' in rule) {
        this.targets.push(rule);
      } else if ('key' in rule) {
        this.keys.push(rule);
      } else {
        this.returns.push(rule);
      }
    }
    for (const rule of behaviours) {
      this.calls.add(rule.call, { role: 'behaviour', rule });
    }
  }
}

function teamCallsOf(team: TeamRules, language: string): TeamCall[] {
  const ownCwes = [...new Set(team.sinks.map(({ cwe }) => cwe))].filter(
    (cwe) => weaknessesWith(cwe).length === 0,
  );
  const safetyOf = (cwe: number): Safety =>
    ownCwes.includes(cwe) ? teamSafety(ownCwes.indexOf(cwe)) : safetyFor(weaknessesWith(cwe));
  const ours = <Rule extends { language: string }>(rules: readonly Rule[]): Rule[] =>
    rules.filter((rule) => rule.language === language);

  return [
    ...ours(team.sources).flatMap(({ call }): TeamCall[] => (call ? [{ role: 'source', call }] : [])),
    ...ours(team.sanitizers).map(
      ({ call, cwe }): TeamCall => ({
        role: 'sanitizer',
        call,
        safety: cwe === undefined ? SAFE : safetyOf(cwe),
      }),
    ),
    ...ours(team.sinks).map(({ call, cwe, argument }): TeamCall => {
      const [weakness] = weaknessesWith(cwe);
      const safety = weakness ? safetyFor([weakness]) : safetyOf(cwe);
      return { role: 'sink', call, argument, safety, rule: weakness ?? `cwe-${cwe}` };
    }),
  ];
}

function weaknessesWith(cwe: number): typeof WEAKNESSES {
  return WEAKNESSES.filter((weakness) => builtInRules().weaknesses[weakness]?.cwe === cwe);
}
