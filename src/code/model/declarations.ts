// Lists what a file declares, and makes the functions that give its variables and fields their first values.
import { assign, evaluate, member } from '../ir/build';
import type { Expression, FieldDefinition, FunctionDefinition, Span, Statement } from '../ir/ir';
import {
  type Declaration,
  type FileModel,
  type FunctionModel,
  fileOf,
  GLOBAL_MARK,
  idOf,
  type MethodOutline,
} from './file-model';

export const NOWHERE: Span = { start: 0, end: 0 };

/** What a file does with one variable. */
export interface History {
  key: string;
  /** What it is first given. */
  value?: Expression;
  type?: Expression;
  /** Of the top level: the statements that change it, and how often they assign it. */
  statements: Statement[];
  writes: number;
  members: Declaration['members'];
}

/** Is told what the binder meets. */
export class Declarations {
  /** The statement of the top level that is being bound. */
  statement: Statement | undefined;
  private readonly wordsOf = new Map<Statement, Set<string>>();

  noteWord(word: string): void {
    if (this.statement) {
      this.wordsOf.set(this.statement, (this.wordsOf.get(this.statement) ?? new Set()).add(word));
    }
  }

  noteWrite(variable: History, value: Expression | undefined): void {
    variable.value ??= value;
    variable.writes += 1;
    this.noteStatement(variable);
  }

  /** What is assigned to an import's member belongs to the other file. */
  noteMember(variable: History | undefined, target: Expression, value: Expression): void {
    if (variable && this.statement && !(variable.value && isAlias(variable.value))) {
      this.noteStatement(variable);
      variable.members.push([pathOf(target), value]);
    }
  }

  /** A call that stands alone is made for its effect: on its receiver, or on the object that it is given first. */
  noteChange(expression: Expression, variableAt: (part: Expression) => History | undefined): void {
    if (!this.statement || expression.kind !== 'call') {
      return;
    }
    const { callee, args } = expression;
    const first = args[0]?.value;
    const receiver = callee.kind === 'member' ? variableAt(callee) : undefined;
    const given = first && first.kind !== 'call' ? variableAt(first) : undefined;
    const isContainer = given?.value?.kind === 'record' || given?.value?.kind === 'list';
    for (const variable of [receiver, isContainer && !receiver?.value ? given : undefined]) {
      if (variable && !namesCode(variable.value)) {
        this.noteStatement(variable);
      }
    }
  }

  /** Adds a variable of the top level to the model, with the function that computes it. */
  list(
    { key, value, type, statements, writes, members }: History,
    model: FileModel,
    top: FunctionModel,
  ): void {
    const name = key.slice(GLOBAL_MARK.length);
    const declaration: Declaration = { value, type, members };
    model.declarations.set(name, declaration);
    const isChanged = writes > 1 || members.length > 0;
    if (namesCode(value) && !isChanged && (statements.length === 1 || value?.kind !== 'class')) {
      return;
    }
    const id = idOf(fileOf(top.id), `%value ${name}`);
    const result: Expression = { kind: 'name', ...NOWHERE, name, variable: key };
    const body: Statement[] = [...statements, { kind: 'return', value: result }];
    const isLazy = statements.every((part) => part.kind === 'declare' && part.lazy);
    const words = new Set(statements.flatMap((part) => [...(this.wordsOf.get(part) ?? [])]));
    declaration.initialiser = id;
    model.functions.set(id, {
      ...top,
      id,
      definition: { ...NOWHERE, id, name, parameters: [], body, keepsSelf: true },
      form: isLazy ? 'initialiser' : 'slice',
      gives: name,
      words,
    });
  }

  private noteStatement({ statements }: History): void {
    if (this.statement && statements.at(-1) !== this.statement) {
      statements.push(this.statement);
    }
  }
}

/** Made-up names hold their offset, which an edit above them would change. */
export function lasting(name: string): string {
  return name.startsWith('%') ? name.replace(/\d+$/, '') : name;
}

function isAlias(value: Expression): boolean {
  return value.kind === 'import' || (value.kind === 'member' && isAlias(value.object));
}

export function namesCode(value: Expression | undefined): boolean {
  return value !== undefined && (value.kind === 'function' || value.kind === 'class' || isAlias(value));
}

export function outlineOf(definition: FunctionDefinition): MethodOutline {
  const { id = '', name, role, isStaticGetter, parameters, body } = definition;
  const isVariadic = parameters.some(({ rest }) => rest);
  return {
    id,
    name: lasting(name),
    role,
    isStaticGetter,
    parameters: parameters.length,
    optional: parameters.filter(({ fallback }) => fallback).length,
    isVariadic,
    hasBody: body !== undefined,
  };
}

/** Gives an instance's field its first value. */
export function initialisation(
  field: FieldDefinition,
  value: Expression,
  type: Expression | undefined,
): Statement {
  const typed: Expression = type ? { kind: 'cast', start: value.start, end: value.end, type, value } : value;
  const self: Expression = { kind: 'self', start: field.start, end: field.start };
  return evaluate(assign(field, member(field, self, field.name), typed));
}

export function staticInitialiser(name: string, { start, end }: Span, value: Expression): FunctionDefinition {
  const body: Statement[] = [
    { kind: 'declare', name, at: { start, end }, value },
    { kind: 'return', value: { kind: 'name', start, end, name } },
  ];
  return { start, end, name, parameters: [], body, role: 'static' };
}

/** `b.c` for `a.b.c`, and for `c` where that is short for `b.c`. A step that is not a member is `*`. */
function pathOf(target: Expression): string {
  if (target.kind !== 'member') {
    return target.kind === 'name' ? '' : '*';
  }
  const before = pathOf(target.object);
  return before === '' ? target.name : `${before}.${target.name}`;
}
