// Routes that a file's place and its exports declare.
import { NOWHERE } from '../../../code/model/declarations';
import { idOf, TOP_LEVEL } from '../../../code/model/file-model';
import { AND } from '../../../code/model/sources';
import { alternativesOf } from '../../rules/patterns';
import type { RouterKind } from '../book';
import { type Machine, siteOf } from '../evaluator/machine';
import type { Held } from '../evaluator/values';
import { fromReferent } from '../evaluator/variables';
import type { Seeds } from '../facts';
import { startOf } from '../places';
import { verbIn } from './paths';
import { addTo, type Routers, type Step } from './router';

export function addFileRoutes(machine: Machine, routers: Routers, seed: Seeds['files'][number]): void {
  const framework = machine.book.frameworks[seed.framework];
  const rule = framework?.files[seed.rule];
  if (!framework || !rule) {
    return;
  }
  const { file, root, path } = seed;
  const kind: RouterKind = {
    section: 'routers',
    framework,
    rule: { name: framework.name, order: 'any', root: true },
  };
  const router = routers.only(kind, `${framework.name} ${root}`);
  for (const name of alternativesOf(rule.exports)) {
    const isPage = name === machine.semantics.mainExport && !rule.intercepts;
    // The main export needs no parse to be found, and pages are many.
    const site = isPage ? startOf(file) : siteOfExport(machine, file, name);
    if (site === undefined) {
      continue;
    }
    const step: Step = {
      value: exported(machine, file, name),
      kind: 'global',
      doubt: rule.doubt,
      site,
      framework,
      calling: rule.calling ?? framework.handler,
    };
    const verb = rule.method ?? verbIn(name);
    addTo(
      machine,
      router,
      rule.intercepts
        ? { type: 'use', paths: undefined, steps: [{ ...step, isUnsure: true }] }
        : {
            type: 'route',
            paths: [path],
            methods: verb === undefined ? undefined : [verb],
            kind: rule.kind ?? framework.kind,
            site,
            steps: [],
            handler: step,
          },
    );
  }
}

function exported(machine: Machine, file: string, name: string): Held {
  return machine.defer(() => fromReferent(machine, file, machine.resolution.from(file).exported(file, name)));
}

function siteOfExport(machine: Machine, file: string, name: string): string | undefined {
  const variable = machine.resolution.exportOf(file + AND + name);
  if (variable === undefined) {
    return undefined;
  }
  const { value, initialiser } = machine.program.declaration(file, variable) ?? {};
  if (value?.kind === 'function') {
    const id = value.definition.id ?? '';
    return siteOf(machine.frameOf(id), machine.program.function(id)?.definition ?? NOWHERE);
  }
  const frame = machine.frameOf(initialiser ?? idOf(file, TOP_LEVEL));
  const [first] =
    initialiser === undefined ? [] : (machine.program.function(initialiser)?.definition.body ?? []);
  return first?.kind === 'declare' ? siteOf(frame, first.at) : startOf(file);
}
