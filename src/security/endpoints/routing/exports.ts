// What a file exports or declares, and where.
import { NOWHERE } from '../../../code/model/declarations';
import { idOf, TOP_LEVEL } from '../../../code/model/file-model';
import { type Machine, siteOf } from '../evaluator/machine';
import { type Call, callWith, type Held } from '../evaluator/values';
import { fromReferent } from '../evaluator/variables';
import { startOf } from '../places';

export function exported(machine: Machine, file: string, name: string): Held {
  const { resolution, semantics } = machine;
  // A file may also assign its main export, as with `module.exports`.
  const [member, holder] =
    (name === semantics.mainExport && Object.entries(semantics.shorthands ?? {})[0]) || [];
  const assigned =
    member && holder ? { kind: 'variable' as const, file, name: holder, members: [member] } : undefined;
  return machine.defer(
    () => fromReferent(machine, file, resolution.from(file).exported(file, name) ?? assigned),
    [file, name],
  );
}

/** Stands for a framework's use of what the file exports. */
export function callAtTopOf(machine: Machine, file: string): Call {
  return callWith(machine.frameOf(idOf(file, TOP_LEVEL)), NOWHERE, [], { isOpen: true });
}

export function siteOfFunction(machine: Machine, id: string): string {
  return siteOf(machine.frameOf(id), machine.program.function(id)?.definition ?? NOWHERE);
}

export function siteOfVariable(machine: Machine, file: string, variable: string): string {
  const { value, initialiser } = machine.program.declaration(file, variable) ?? {};
  if (value?.kind === 'function') {
    return siteOfFunction(machine, value.definition.id ?? '');
  }
  const frame = machine.frameOf(initialiser ?? idOf(file, TOP_LEVEL));
  const [first] =
    initialiser === undefined ? [] : (machine.program.function(initialiser)?.definition.body ?? []);
  return first?.kind === 'declare' ? siteOf(frame, first.at) : startOf(file);
}
