// Applies the `policies` rules, which gather a configuration's grants into chains.
import { remember } from '../../../base/collections';
import { fileOf } from '../../../code/model/file-model';
import type { Access } from '../../../report/details/endpoints';
import type { Framework } from '../../rules/endpoint-schema';
import { matchesAny } from '../../rules/patterns';
import type { RuleOf } from '../book';
import { callValue } from '../evaluator/calls';
import type { Machine, SoloRun } from '../evaluator/machine';
import { extendNames } from '../evaluator/members';
import { shown, valuesAt } from '../evaluator/operands';
import {
  type Call,
  callWith,
  flatten,
  force,
  nameOf,
  optionsOf,
  textOf,
  unknown,
  type Value,
} from '../evaluator/values';
import { marksOfClass, marksOfFunction } from './marks';
import { pathsIn, verbIn, verbsIn } from './paths';

/** Some requests. */
export interface Target {
  /** In Ant's style. */
  path: string;
  methods: readonly string[] | undefined;
  /** The path is one of a list that this file gathers from annotations. */
  gatheredIn?: string;
}

export interface Policy {
  name: string;
  site: string;
  targets: readonly Target[];
  grants: Access;
  roles: readonly string[];
  /** It is set on a condition that could not be decided. */
  isUnsure?: boolean;
}

/** The first chain whose scope has a request decides it, by the first of its policies that matches. */
export interface Chain {
  framework: Framework;
  file: string;
  order: number;
  scope?: Target[];
  policies: Policy[];
  solo?: SoloRun;
}

const EVERYTHING: Target = { path: '/**', methods: undefined };
/** Before and after any order that code can give. */
const [FIRST, LAST] = [-(2 ** 32), 2 ** 32];
const MAX_NESTING = 4;

export class Policies {
  readonly chains: Chain[] = [];
  private readonly byRun = new Map<SoloRun | string, Chain>();
  private last: Call | undefined;

  /** The call's own result is left to the library, so that a row of calls can go on. */
  apply(rule: RuleOf<'policies'>, framework: Framework, call: Call, site: string): undefined {
    const { machine, file } = call.frame;
    const { solo, branch } = machine.thread;
    if (call === this.last || !framework.mentions.some((word) => machine.program.mentions(file, word))) {
      return;
    }
    this.last = call;
    if (!rule.grants && this.isScopedWithin(call, valuesAt(call, rule.paths))) {
      return;
    }
    const targets =
      rule.paths === undefined
        ? [EVERYTHING]
        : targetsIn(
            machine,
            framework,
            valuesAt(call, rule.paths),
            methodsIn(valuesAt(call, rule.methods)),
            0,
          );
    const begin = (order: number): Chain => {
      const made = { framework, file, order, policies: [], solo };
      this.chains.push(made);
      return made;
    };
    const chain = rule.first
      ? begin(FIRST)
      : remember(this.byRun, solo ?? file, () => begin(orderOf(machine, framework, solo?.entry)));
    if (rule.first || !rule.grants) {
      chain.scope = [...(chain.scope ?? []), ...targets];
    }
    if (rule.grants) {
      const roles = valuesAt(call, rule.roles).flatMap(shown);
      const { name } = call;
      // A loop over a gathered list is no condition.
      const isUnsure = branch !== undefined && !targets.every(({ gatheredIn }) => gatheredIn);
      chain.policies.push({ name, site, targets, grants: rule.grants, roles, isUnsure });
    }
  }

  /** A function in the place of the paths names them to what the call would give without it. True if it did. */
  private isScopedWithin(call: Call, [given]: readonly Value[]): boolean {
    const count = (): number => this.chains.flatMap(({ scope = [] }) => scope).length;
    const before = count();
    if (given?.kind === 'function') {
      const list = unknown({ names: extendNames(call.names, '()') });
      force(callValue(given, callWith(call.frame, call.at, [list])));
      this.last = call;
    }
    return count() > before;
  }
}

function orderOf(machine: Machine, { orderedBy }: Framework, entry: string | undefined): number {
  if (!orderedBy || entry === undefined) {
    return LAST;
  }
  const owner = machine.program.signature(entry)?.owner;
  const mark = [...marksOfFunction(machine, entry), ...(owner ? marksOfClass(machine, owner) : [])].find(
    ({ call }) => matchesAny(orderedBy.annotation, call.names),
  );
  const [value] = mark ? valuesAt(mark.call, orderedBy.path) : [];
  const isFirst = value && /highest/i.test(nameOf(value));
  return value?.kind === 'constant' ? Number(value.value) : isFirst ? FIRST + 1 : LAST;
}

function isVerb(value: Value): boolean {
  const name = textOf(value) ?? nameOf(value);
  return name === 'TRACE' || verbIn(name) === name;
}

function methodsIn(values: readonly Value[]): string[] | undefined {
  const verbs = flatten(values).filter(isVerb);
  return verbs.length > 0 ? (verbsIn(verbs) ?? []) : undefined;
}

function targetsIn(
  machine: Machine,
  framework: Framework,
  values: readonly Value[],
  methods: readonly string[] | undefined,
  depth: number,
): Target[] {
  const given = flatten(values).filter((value) => !isVerb(value));
  if (given.length === 0 && methods) {
    return [{ ...EVERYTHING, methods }];
  }
  return given.flatMap((value): Target[] => {
    const made = value.kind === 'object' && depth < MAX_NESTING ? value.made : undefined;
    const matcher = made && framework.matchers.find(({ call }) => matchesAny(call, made.names));
    if (made && matcher) {
      const parts = valuesAt(made, matcher.paths);
      return targetsIn(
        machine,
        framework,
        parts,
        methodsIn(parts) ?? (parts.length > 0 ? methods : undefined),
        depth + 1,
      );
    }
    const gatheredIn = gathererOf(machine, value, 0);
    return pathsIn([value]).map((path) => ({ path, methods, gatheredIn }));
  });
}

/** The file that a list comes from, if that fills it with the paths of annotated handlers. */
function gathererOf(machine: Machine, value: Value | undefined, depth: number): string | undefined {
  const [known] = value ? optionsOf(value) : [];
  const sign = machine.semantics.gathersAnnotated;
  if (known?.kind !== 'object' || !sign || depth > MAX_NESTING) {
    return undefined;
  }
  const { type, made, parent } = known;
  const file = type === undefined ? made?.construct && made.frame.file : fileOf(type);
  if (file) {
    return machine.program.matches(file, sign) ? file : undefined;
  }
  return gathererOf(machine, parent ?? made?.receiver, depth + 1);
}
