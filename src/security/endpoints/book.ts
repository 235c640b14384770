// One language's rules about endpoints, arranged for look-up.

import { remember } from '../../base/collections';
import type { RuleBook } from '../flow/rule-book';
import type {
  ContextRule,
  EndpointRules,
  Framework,
  GuardRule,
  RefusalRule,
  TableRule,
} from '../rules/endpoint-schema';
import { lastStepsOf, PatternIndex } from '../rules/patterns';
import { allSetsFor } from '../rules/rule-sets';
import type { Rules } from '../rules/rule-types';
import { frameworksOf } from './seeds';

type Section = (typeof SECTIONS)[number];
export type RuleOf<Name extends Section | 'controllers' | 'files' | 'named'> = Framework[Name][number];
export type RoutingRule = {
  [Name in Section]: { section: Name; rule: RuleOf<Name>; framework: Framework };
}[Section];
export type RouterKind = Extract<RoutingRule, { section: 'routers' }>;

const SECTIONS = [
  'routers',
  'routes',
  'uses',
  'groups',
  'policies',
  'registrations',
  'dependencies',
  'wrappers',
  'members',
  'aliases',
] as const;

export class EndpointBook {
  readonly frameworks: Framework[];
  readonly routing = new PatternIndex<RoutingRule>();
  readonly routers: RouterKind[] = [];
  /** The last names of the calls that each section describes. */
  readonly steps = new Map<Section, Set<string>>();
  readonly services: { rule: Framework['services'][number]; framework: Framework }[];
  readonly guards = new PatternIndex<GuardRule>();
  readonly contextCalls = new PatternIndex<Extract<ContextRule, { call: unknown }>>();
  readonly contextReads = new PatternIndex<Extract<ContextRule, { read: unknown }>>();
  readonly tables = new PatternIndex<TableRule>();
  readonly repositories: EndpointRules['repositories'];
  readonly statements: EndpointRules['statements'];
  private readonly keyed: Extract<ContextRule, { key: unknown }>[] = [];
  private readonly refusals: RefusalRule[];
  private readonly keyedByName = new Map<string, EndpointBook['keyed']>();
  private readonly refusalsByName = new Map<string, RefusalRule[]>();

  constructor(
    readonly all: Rules,
    readonly language: string,
    /** Its sources, sinks, models and operations hold here too. */
    readonly flow: RuleBook,
  ) {
    const sets = allSetsFor(all, language).map(({ endpoints }) => endpoints);
    this.frameworks = frameworksOf(all, language);
    this.services = this.frameworks.flatMap((framework) =>
      framework.services.map((rule) => ({ rule, framework })),
    );
    for (const framework of this.frameworks) {
      for (const section of SECTIONS) {
        for (const rule of framework[section]) {
          // The compiler cannot see that a section picks the rules of that very section.
          this.addRouting({ section, rule, framework } as RoutingRule);
        }
      }
    }
    for (const rule of sets.flatMap(({ guards }) => guards)) {
      this.guards.add(rule.call, rule);
    }
    for (const rule of sets.flatMap(({ tables }) => tables)) {
      this.tables.add(rule.call, rule);
    }
    for (const rule of sets.flatMap(({ context }) => context)) {
      if ('call' in rule) {
        this.contextCalls.add(rule.call, rule);
      } else if ('read' in rule) {
        this.contextReads.add(rule.read, rule);
      } else {
        this.keyed.push(rule);
      }
    }
    this.repositories = sets.flatMap(({ repositories }) => repositories);
    this.statements = sets.flatMap(({ statements }) => statements);
    this.refusals = sets.flatMap(({ refusals }) => refusals);
  }

  routerNamed(name: string): RouterKind | undefined {
    return this.routers.find(({ rule }) => rule.name === name);
  }

  keyedBy(key: string): EndpointBook['keyed'] {
    return remember(this.keyedByName, key, () => this.keyed.filter((rule) => rule.key.test(key)));
  }

  refusalsNamed(name: string): RefusalRule[] {
    return remember(this.refusalsByName, name, () => this.refusals.filter((rule) => rule.name.test(name)));
  }

  private addRouting(found: RoutingRule): void {
    if (found.section === 'routers') {
      this.routers.push(found);
    }
    if (found.rule.call !== undefined) {
      this.routing.add(found.rule.call, found);
      for (const step of lastStepsOf(found.rule.call)) {
        remember(this.steps, found.section, () => new Set()).add(step);
      }
    }
  }
}
