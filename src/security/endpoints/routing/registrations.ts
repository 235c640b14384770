// Applies the `registrations` rules: filters, interceptors and servlets, which are given their paths bit by bit.

import type { Deployment } from '../../../code/deployment';
import { NOWHERE } from '../../../code/model/declarations';
import { idOf, TOP_LEVEL } from '../../../code/model/file-model';
import type { Framework } from '../../rules/endpoint-schema';
import { alternativesOf, matchesAny } from '../../rules/patterns';
import type { RuleOf } from '../book';
import { type Machine, type SoloRun, siteOf } from '../evaluator/machine';
import { methodOf } from '../evaluator/members';
import { valuesAt } from '../evaluator/operands';
import { type Call, principal, unknown, type Value } from '../evaluator/values';
import { startOf } from '../places';
import { marksOfClass } from './marks';
import { joinPath, pathsIn } from './paths';
import { isLive } from './router';

type Rule = RuleOf<'registrations'>;

export interface Registration {
  rule: Rule;
  framework: Framework;
  file: string;
  site: string;
  value?: Value;
  /** Missing for all paths. */
  paths?: string[];
  except: string[];
  /** It runs only for handlers with these annotations. */
  marks?: string[];
  isUnsure?: boolean;
  isOff?: boolean;
  solo?: SoloRun;
}

export class Registrations {
  readonly all: Registration[] = [];
  private readonly byCall = new WeakMap<Call, Registration>();

  /** `base` is the path of the group that the call is in. */
  apply(rule: Rule, framework: Framework, call: Call, site: string, base: string): undefined {
    const { machine, file } = call.frame;
    const { solo, branch } = machine.thread;
    if (this.byCall.has(call)) {
      return;
    }
    if (!rule.amends) {
      const made = { rule, framework, file, site, except: [], solo, isUnsure: branch !== undefined };
      this.byCall.set(call, made);
      this.all.push(made);
    }
    const own = this.begunBy(call);
    if (own) {
      const pathsAt = (operand: string | undefined): string[] =>
        pathsIn(valuesAt(call, operand)).filter((path) => path !== '');
      const paths = pathsAt(rule.paths).map((path) => joinPath(base, path, '/'));
      own.value = valuesAt(call, rule.runs).map(principal).map(unwrapped)[0] ?? own.value;
      own.value = rule.runsItself ? unknown({ made: call }) : own.value;
      own.paths = paths.length > 0 ? [...(own.paths ?? []), ...paths] : own.paths;
      own.except.push(...pathsAt(rule.except));
      own.isOff ||= rule.disables;
    }
  }

  /** A class that code or a descriptor registers is not found a second time. */
  addClass(machine: Machine, type: string, file: string): void {
    const { libraries } = machine.hierarchy.lineage(type);
    const found = rulesOf(machine).filter(({ rule }) => rule.base && matchesAny(rule.base, libraries));
    const isKnown = (other: Registration): boolean => {
      const own = isLive(other) ? typeOf(other.value) : undefined;
      return (
        own !== undefined &&
        other.rule.base === undefined &&
        machine.hierarchy.lineage(own).classes.includes(type)
      );
    };
    const marks = found.length === 0 || this.all.some(isKnown) ? undefined : marksOfClass(machine, type);
    for (const { rule, framework } of marks ? found : []) {
      const mark = marks?.find(({ call }) => rule.annotation && matchesAny(rule.annotation, call.names));
      if (marks && (mark || !rule.annotation)) {
        const paths = pathsIn(mark ? valuesAt(mark.call, rule.paths) : []).filter((path) => path !== '');
        const bindings = marks.filter(({ call }) => rule.boundBy && matchesAny(rule.boundBy, call.names));
        this.all.push({
          rule,
          framework,
          file,
          site: mark?.site ?? startOfClass(machine, type),
          value: unknown({ type }),
          paths: paths.length > 0 ? paths : undefined,
          except: [],
          marks: bindings.flatMap(({ site }) => marks.find((other) => other.site === site)?.call.name ?? []),
          // Nothing was seen to register it.
          isUnsure: !mark,
        });
        return;
      }
    }
  }

  addMapping(
    machine: Machine,
    { format, file, className, classFile, paths }: Deployment['mappings'][number],
  ): void {
    const found = rulesOf(machine).find(({ rule }) => rule.mappedAs === format);
    const type = mappedClass(machine, className, classFile);
    const value = unknown(type === undefined ? { names: [className] } : { type });
    const site = type === undefined ? startOf(file) : startOfClass(machine, type);
    this.all.push(...(found ? [{ ...found, file, site, value, paths, except: [] }] : []));
  }

  private begunBy(last: Call): Registration | undefined {
    let call: Call | undefined = last;
    while (call && !this.byCall.has(call)) {
      call = call.receiver?.kind === 'object' ? call.receiver.made : undefined;
    }
    return call && this.byCall.get(call);
  }
}

function rulesOf({ book }: Machine): Pick<Registration, 'rule' | 'framework'>[] {
  return book.frameworks.flatMap((framework) => framework.registrations.map((rule) => ({ rule, framework })));
}

export function mappedClass(machine: Machine, name: string, file: string | undefined): string | undefined {
  const found =
    file === undefined ? undefined : machine.resolution.name(file, name.replace(/.*\./, ''), false);
  return found?.kind === 'class' ? found.id : undefined;
}

export function typeOf(value: Value | undefined): string | undefined {
  return value?.kind === 'object' ? value.type : undefined;
}

/** `Filter.class` stands for an instance. */
function unwrapped(value: Value): Value {
  const owner = value.kind === 'object' && value.step === 'class' ? value.parent : undefined;
  return owner?.kind === 'class' ? unknown({ type: owner.id }) : (owner ?? value);
}

function startOfClass(machine: Machine, type: string): string {
  const [first] = machine.hierarchy.methodsOf(type);
  const definition = first && machine.program.function(first.id)?.definition;
  const frame = machine.frameOf(first?.id ?? idOf(type.slice(0, type.lastIndexOf('|')), TOP_LEVEL));
  return siteOf(frame, definition ?? NOWHERE);
}

/** An interceptor may only act after the handler. */
export function isIdle(machine: Machine, { rule, value }: Registration): boolean {
  const type = typeOf(value);
  const isPlain =
    type !== undefined &&
    rule.idleWith &&
    matchesAny(rule.idleWith, machine.hierarchy.lineage(type).libraries);
  return Boolean(
    isPlain && alternativesOf(rule.calling?.method ?? []).every((name) => !methodOf(machine, type, name)),
  );
}
