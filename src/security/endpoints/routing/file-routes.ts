// Routes that a file's place and its exports declare.
import { posix } from 'node:path';
import { distinctBy } from '../../../base/collections';
import { fileOf } from '../../../code/model/file-model';
import { AND } from '../../../code/model/sources';
import { alternativesOf } from '../../rules/patterns';
import type { RouterKind, RuleOf } from '../book';
import type { Machine } from '../evaluator/machine';
import { heldAt } from '../evaluator/operands';
import { type Held, principal, unknown } from '../evaluator/values';
import { startOf } from '../places';
import { basePathIn } from './base-paths';
import { callAtTopOf, exported, siteOfFunction, siteOfVariable } from './exports';
import type { FileSeed } from './listed-files';
import { verbIn } from './paths';
import { isAmong } from './route-patterns';
import { addTo, type Routers, type Step } from './router';

type Rule = RuleOf<'files'>;

const MAX_NESTING = 4;

export function addFileRoutes(machine: Machine, routers: Routers, seed: FileSeed): void {
  const framework = machine.book.frameworks[seed.framework];
  const rule = framework?.files[seed.rule];
  if (!framework || !rule || rule.lists) {
    return;
  }
  const { file, root, path } = seed;
  const kind: RouterKind = {
    section: 'routers',
    framework,
    rule: { name: framework.name, order: 'any', root: true },
  };
  const router = routers.only(kind, `${framework.name} ${root}`);
  const inName = rule.methodIn?.exec(posix.basename(file))?.[0].replace(/\W/g, '');
  const found = alternativesOf(rule.exports).flatMap((name) => {
    const site = siteOfExport(machine, file, name, rule);
    return site === undefined ? [] : { name, site, verb: rule.method ?? verbIn(inName ?? name) };
  });
  // Of several exports for one method, the first serves.
  for (const { name, site, verb } of distinctBy(found.toReversed(), (one) => one.verb ?? '').toReversed()) {
    const step: Step = {
      value: exported(machine, file, name),
      kind: 'global',
      doubt: rule.doubt,
      site,
      framework,
      calling: rule.calling ?? framework.handler,
    };
    if (rule.basePath !== undefined) {
      router.outerPath ??= basePathIn(step.value, rule.basePath, callAtTopOf(machine, file));
      continue;
    }
    if (rule.intercepts || rule.surrounds) {
      addTo(machine, router, {
        type: 'use',
        paths: undefined,
        steps: [{ ...step, ...scopeOf(machine, file, rule) }],
      });
      continue;
    }
    for (const [member, value] of rule.members === undefined
      ? [['', step.value] as const]
      : membersOf(step.value, rule)) {
      const own = member === '' ? undefined : principal(value);
      addTo(machine, router, {
        type: 'route',
        paths: [
          member === '' || member === machine.semantics.mainExport
            ? path
            : (path || '/') + rule.members + member,
        ],
        methods: verb === undefined ? undefined : [verb],
        kind: rule.kind ?? framework.kind,
        site: own?.kind === 'function' ? siteOfFunction(machine, own.id) : site,
        steps: seed.steps ?? [],
        handler: { ...step, value },
      });
    }
  }
}

function scopeOf(machine: Machine, file: string, { surrounds, matcher }: Rule): Partial<Step> {
  if (surrounds) {
    // A client can ask for a page's data without its layouts, so their checks are not sure to run.
    const folder = `${posix.dirname(file)}/`;
    return {
      isUnsure: true,
      appliesTo: ({ kind, site = '' }) => kind === 'page' && fileOf(site).startsWith(folder),
    };
  }
  const [name = '', field = ''] = matcher?.split('.') ?? [];
  const appliesTo: Step['appliesTo'] = (route) => {
    const options = principal(exported(machine, file, name));
    const patterns = options.kind === 'object' ? options.fields?.get(field) : undefined;
    return patterns
      ? isAmong(route, [patterns])
      : (options.kind === 'object' && !options.isOpen) || undefined;
  };
  return machine.resolution.exportOf(file + AND + name) === undefined ? {} : { appliesTo };
}

/** Those of nested records have joined names. */
function membersOf(held: Held, rule: Rule, depth = 0): (readonly [string, Held])[] {
  const owner = principal(held);
  const fields = owner.kind === 'object' && depth < MAX_NESTING ? [...(owner.fields ?? [])] : [];
  return fields.flatMap(([name, field]) => {
    const member = principal(field);
    if (member.kind === 'object' && !member.isOpen) {
      return membersOf(member, rule, depth + 1).map(([inner, value]) => [`${name}.${inner}`, value] as const);
    }
    const isMade = member.kind === 'object' && rule.handler !== undefined;
    return [
      [name, isMade && member.made ? (heldAt(member.made, rule.handler)[0] ?? unknown()) : member] as const,
    ];
  });
}

function siteOfExport(machine: Machine, file: string, name: string, rule: Rule): string | undefined {
  const isMain = name === machine.semantics.mainExport && !rule.intercepts;
  // The main export needs no parse to be found, and pages are many.
  if (isMain && (rule.exports === name || !machine.program.header(file).hasExports)) {
    return startOf(file);
  }
  const variable = machine.resolution.exportOf(file + AND + name);
  return variable === undefined ? undefined : siteOfVariable(machine, file, variable);
}
