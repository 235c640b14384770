// Queries that no code spells out: a method's annotation holds the statement, or its name says what it does.
import type { Expression } from '../../../code/ir/ir';
import { fileOf } from '../../../code/model/file-model';
import type { TableCondition } from '../../../report/details/endpoints';
import { matchesAny } from '../../rules/patterns';
import { lastName } from '../evaluator/expressions';
import { type Machine, siteOf } from '../evaluator/machine';
import { methodOf, readMember } from '../evaluator/members';
import { shown, valuesAt } from '../evaluator/operands';
import {
  type Call,
  force,
  joinText,
  nameInId,
  originOf,
  principal,
  textOf,
  USER,
  unknown,
  type Value,
} from '../evaluator/values';
import { marksOfFunction } from '../routing/marks';
import { readSql } from './sql';
import { conditionOn, type TableUse, usesIn } from './tables';
import type { Walk } from './walk';

const ACTIONS: [TableUse['does'], RegExp][] = [
  ['delete', /^(delete|remove)/],
  ['update', /^(update|lambdaUpdate)/],
  ['create', /^(save|insert|persist)/],
  [
    'read',
    /^(find|read|get(?!BaseMapper|Class|Entity)|query|search|stream|exists|count|select|list|page|lambdaQuery)/,
  ],
];
/** What may follow a property in a method's name. */
const COMPARISON =
  /(Is)?(Not)?(In|Like|Equals|Contain(s|ing)|(Start|End)(s|ing)With|(Less|Greater)Than(Equal)?|After|Before)?(All)?(IgnoreCase)?$/;
/** `#{a.b,jdbcType=X}`, `:#{#a.b}`, `:a` and `?1`. */
const PLACEHOLDER = /([:?]?#\{[^{}]*\}|(?<!:):[a-z_]\w*|\?\d+)/i;

/** The type whose method is called. A base's field may hold the repository that its subclass stands for. */
function typeCalled({ receiver, frame, written }: Call): string | undefined {
  if (receiver?.kind !== 'object') {
    return receiver?.kind === 'class'
      ? receiver.id
      : written?.callee.kind === 'name'
        ? frame.within
        : undefined;
  }
  const isInherited = !receiver.made && /^\?baseMapper$/.test(receiver.names.join());
  return receiver.type ?? (isInherited ? frame.within : undefined);
}

/** For a method whose annotation holds a statement. */
export function declaredQuery({ machine }: Walk, call: Call): TableUse[] {
  const type = call.receiver && typeCalled(call);
  const declared = type === undefined ? undefined : methodOf(machine, type, call.name, call.args.length);
  const id = call.callee?.kind === 'function' ? call.callee.id : declared?.id;
  if (
    id === undefined ||
    !declared ||
    !machine.book.statements.length ||
    !machine.program.function(id)?.definition.annotations?.length
  ) {
    return [];
  }
  const [text] = marksOfFunction(machine, id).flatMap((mark) =>
    machine.book.statements
      .filter(({ annotation }) => matchesAny(annotation, mark.call.names))
      .map(({ sql }) =>
        valuesAt(mark.call, sql)
          .flatMap((value) => (value.kind === 'list' ? value.items.map(force) : value))
          .flatMap(shown)
          .join(' '),
      ),
  );
  const parts = (text ?? '')
    .replace(/<\/?where>/g, ' where ')
    .replace(/<\/?[a-z]+\b[^<>]*>/g, ' ')
    .split(PLACEHOLDER)
    .map((piece, position) => (position % 2 === 0 ? piece : argumentFor(machine, declared.id, piece, call)));
  return usesIn(readSql(joinText(parts), []), call);
}

/** It is never a constant, which would become part of the text. */
function argumentFor(machine: Machine, method: string, placeholder: string, call: Call): Value {
  const { frame, at, args } = call;
  if (/^[:?]#\{\s*(principal|authentication)/.test(placeholder)) {
    return unknown({ origin: USER });
  }
  const [first = '', ...members] = /\w[\w.]*/.exec(placeholder)?.[0].split('.') ?? [];
  const parameters = machine.program.signature(method)?.parameters ?? [];
  const position = /^(param)?\d+$/.test(first)
    ? Number(first.replace('param', '')) - 1
    : parameters.findIndex(({ name, alias }) => (alias ?? name) === first);
  const given = args[position] ?? (args.length === 1 ? args[0] : undefined);
  const whole = given ? force(given) : unknown();
  const known = principal(whole);
  // The only argument is the value itself, or the object whose property is named.
  const steps =
    position < 0 && known.kind === 'object' && known.type !== undefined ? [first, ...members] : members;
  const value = steps.reduce((owner, step) => force(readMember(frame, at, owner, step)), whole);
  return unknown({ origin: originOf(value) });
}

/** For a method of a repository, such as `findByOwnerIdAndTitle`, `selectById` or `save`. */
export function namedQuery(walk: Walk, call: Call): TableUse[] {
  const { machine, trail } = walk;
  const { name } = call;
  const does = ACTIONS.find(([, sign]) => sign.test(name))?.[0];
  const type = does && machine.book.repositories.length > 0 ? typeCalled(call) : undefined;
  const { libraries = [] } = type === undefined ? {} : machine.hierarchy.lineage(type);
  const rule = machine.book.repositories.find(({ base }) => matchesAny(base, libraries));
  // An entity's own getters are no queries.
  if (!rule || !does || type === undefined || (rule.isEntity && name.startsWith('get'))) {
    return [];
  }
  const entity = rule.isEntity
    ? { id: type, name: nameInId(type) }
    : (entityOf(machine, type) ?? { name: nameInId(type) });
  if (entity.id !== undefined) {
    trail.models.add(entity.id);
  }
  const args = call.args.map(force);
  const earlier = [...args, ...(rule.isEntity && call.receiver ? [call.receiver] : [])]
    .map(principal)
    .flatMap((value) =>
      value.kind === 'object' && value.query && (does !== 'read' || value.query.table === '')
        ? value.query
        : [],
    )[0];
  const columns = /By(\p{Lu}.*?)(?:OrderBy.*)?$/u.exec(
    name
      .replace(/^(\w+?)OrderBy\w+$/, '$1')
      .replace(/^getOne$/, earlier ? '' : 'ById')
      .replace('BatchIds', 'ByIds'),
  )?.[1];
  const conditions =
    columns === undefined ? unnamedConditions(does, args, earlier) : conditionsNamed(columns, args, call);
  const action = does === 'create' && earlier ? 'update' : does;
  return [{ table: entity.name, does: action, conditions, at: siteOf(call.frame, call.at) }];
}

/** A record that was read, and a builder of conditions, bring theirs along. */
function unnamedConditions(
  does: TableUse['does'],
  args: readonly Value[],
  earlier: TableUse | undefined,
): TableCondition[] {
  const [first, second] = args;
  const column = textOf(first);
  if (earlier || does === 'create') {
    return [...(earlier?.conditions ?? [])];
  }
  if (column !== undefined && second && /^[\w.]+$/.test(column)) {
    return [conditionOn(column, second)];
  }
  return first ? [{ column: '…', from: 'other' }] : [];
}

function conditionsNamed(columns: string, args: readonly Value[], { frame, at }: Call): TableCondition[] {
  const left = [...args];
  return columns.split(/(?<=[\p{Ll}\d])(?:And|Or)(?=\p{Lu})/u).flatMap((part) => {
    const count = /(True|False|Null|Empty)$/.test(part) ? 0 : part.endsWith('Between') ? 2 : 1;
    const [given] = left.splice(0, count);
    const written = part
      .replace(/(Is)?Between$/, '')
      .replace(COMPARISON, '')
      .replace(/^Ids$/, 'Id');
    const column = written.charAt(0).toLowerCase() + written.slice(1);
    // `updateById` is given the whole record.
    const isRecord = column === 'id' && given?.kind === 'object' && given.type !== undefined;
    return given ? conditionOn(column, isRecord ? force(readMember(frame, at, given, 'id')) : given) : [];
  });
}

/** Among the type arguments of its bases, the class that has data. */
function entityOf({ hierarchy, program }: Machine, type: string): { id?: string; name: string } | undefined {
  const given = hierarchy.lineage(type).classes.flatMap((owner) =>
    (program.class(owner)?.bases ?? [])
      .flatMap((base): Expression[] => (base.kind === 'name' && base.holds) || [])
      .map((argument) => {
        const found = hierarchy.typeIn(fileOf(owner), owner, argument);
        return { id: found.kind === 'class' ? found.id : undefined, name: lastName(argument) ?? '' };
      }),
  );
  return given.find(({ name }) => /[a-z]/.test(name) && !/(Mapper|Dao|Repository)$/.test(name));
}
